import { readTable } from './table.ts';

/** These take no key. They act only on the machine where they run, for whoever has its shell. */
export const HOST_COMMANDS = [
  'demo',
  'kit',
  'move-documents',
  'reseal',
  'restore',
  'rotate',
  'upgrade',
  'verify',
];

/**
 * `yes` is a command that succeeds, `no` one that fails as `forbidden`, and `401` one that fails as
 * `unauthorized`. A star marks a key that is limited to some clients. `nobody` has an unknown key.
 */
export const CLI_TABLE = readTable(`
                           nobody  viewer  viewer*  sender  sender*  admin  admin*
  client list              401     yes     yes      yes     yes      yes    yes
  client show              401     yes     yes      yes     yes      yes    yes
  client add               401     no      no       yes     no       yes    no
  client import            401     no      no       yes     no       yes    no
  client responsible       401     no      no       yes     no       yes    no
  client recode            401     no      no       yes     no       yes    no
  client rename            401     no      no       yes     yes      yes    yes
  client contacts          401     no      no       yes     yes      yes    yes
  client export            401     no      no       no      no       yes    yes
  client erase             401     no      no       no      no       yes    yes

  invitation list          401     yes     yes      yes     yes      yes    yes
  account list             401     yes     yes      yes     yes      yes    yes
  invite                   401     no      no       yes     yes      yes    yes
  invitation renew         401     no      no       yes     yes      yes    yes
  invitation cancel        401     no      no       yes     yes      yes    yes
  account remove           401     no      no       yes     yes      yes    yes
  pass list                401     yes     yes      yes     yes      yes    yes
  pass add                 401     no      no       yes     yes      yes    yes
  pass cancel              401     no      no       yes     yes      yes    yes

  document list            401     yes     yes      yes     yes      yes    yes
  document links           401     yes     yes      yes     yes      yes    yes
  document proof           401     yes     yes      yes     yes      yes    yes
  sending proof            401     yes     yes      yes     yes      yes    yes
  send                     401     no      no       yes     yes      yes    yes
  sending list             401     yes     yes      yes     yes      yes    yes
  sending reword           401     no      no       yes     yes      yes    yes
  sending close            401     no      no       yes     yes      yes    yes
  document accounts        401     no      no       yes     yes      yes    yes
  document recall          401     no      no       yes     yes      yes    yes

  batch list               401     yes     yes      yes     yes      yes    yes
  batch show               401     yes     yes      yes     yes      yes    yes
  batch send               401     no      no       yes     yes      yes    yes
  batch undo               401     no      no       yes     yes      yes    yes
  batch recall             401     no      no       yes     yes      yes    yes
  batch rule list          401     yes     yes      yes     yes      yes    yes
  batch rule add-folder    401     no      no       yes     yes      yes    yes
  batch rule add-pattern   401     no      no       yes     no       yes    no
  batch rule forget        401     no      no       yes     yes      yes    yes

  board                    401     yes     yes      yes     yes      yes    yes
  calls                    401     yes     yes      yes     yes      yes    yes
  behind                   401     yes     yes      yes     yes      yes    yes
  follow-up notes          401     yes     yes      yes     yes      yes    yes
  follow-up put-offs       401     yes     yes      yes     yes      yes    yes
  follow-up note           401     no      no       yes     yes      yes    yes
  follow-up put-off        401     no      no       yes     yes      yes    yes
  follow-up undo-put-off   401     no      no       yes     yes      yes    yes
  follow-up remind         401     no      no       yes     yes      yes    yes
  follow-up paper          401     no      no       yes     yes      yes    yes
  follow-up undo-paper     401     no      no       yes     yes      yes    yes
  journal                  401     yes     yes      yes     yes      yes    yes

  incoming list            401     yes     yes      yes     yes      yes    yes
  incoming get             401     no      no       yes     yes      yes    yes
  incoming pull            401     no      no       yes     yes      yes    yes
  incoming done            401     no      no       yes     yes      yes    yes
  incoming delete          401     no      no       yes     yes      yes    yes
  incoming release         401     no      no       no      no       yes    yes
  request list             401     yes     yes      yes     yes      yes    yes
  request show             401     yes     yes      yes     yes      yes    yes
  request ask              401     no      no       yes     yes      yes    yes
  request accept           401     no      no       yes     yes      yes    yes
  request return           401     no      no       yes     yes      yes    yes
  request remind           401     no      no       yes     yes      yes    yes
  request cancel           401     no      no       yes     yes      yes    yes
  request template list    401     yes     yes      yes     yes      yes    yes
  request template save    401     no      no       yes     no       yes    no
  request template forget  401     no      no       yes     no       yes    no

  staff list               401     yes     yes      yes     yes      yes    yes
  staff grants             401     no      no       no      no       yes    no
  staff invite             401     no      no       no      no       yes    no
  staff reinvite           401     no      no       no      no       yes    no
  staff sign-in            401     no      no       no      no       yes    no
  staff confirm            401     no      no       no      no       yes    no
  staff role               401     no      no       no      no       yes    no
  staff clients            401     no      no       no      no       yes    no
  staff remove             401     no      no       no      no       yes    no
  subscription list        401     yes     yes      yes     yes      yes    yes
  subscription add         401     yes     yes      yes     yes      yes    yes
  subscription attempts    401     yes     yes      yes     yes      yes    yes
  subscription retry       401     yes     yes      yes     yes      yes    yes
  subscription remove      401     yes     yes      yes     yes      yes    yes

  key list                 401     no      no       no      no       yes    no
  key grants               401     no      no       no      no       yes    no
  key create               401     no      no       no      no       yes    no
  key confirm              401     no      no       no      no       yes    no
  key revoke               401     no      no       no      no       yes    no

  status                   401     yes     no       yes     no       yes    no
  backup list              401     yes     no       yes     no       yes    no
  backup                   401     no      no       no      no       yes    no
  resume                   401     no      no       no      no       yes    no
  webhook show             401     no      no       no      no       yes    no
  webhook set              401     no      no       no      no       yes    no
  journal check            401     no      no       no      no       yes    no
  journal witness          401     no      no       no      no       yes    no
  alert test               401     no      no       no      no       yes    no
`);
