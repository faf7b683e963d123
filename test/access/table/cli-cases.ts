import { join } from 'node:path';
import { writeFolder } from '../../support/folder.ts';
import type { Aim } from './aim.ts';
import { keyActor } from './callers.ts';
import { CONTENT, NEXT_WEEK } from './fixtures.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

/** What follows `talon`. No word holds a space. */
export type CommandLine = string;
/** Stands for a new file, whose content counts as the command's output. */
export const OUTPUT_FILE = '<file>';

export function cliCases(world: World): Record<string, Case<CommandLine>> {
  const { make, own, others, stack } = world;
  const member = async () => (await make.member()).id;
  const key = async () => (await make.key()).id;
  const file = async (name: string, content: string) =>
    join(
      await writeFolder(join(stack.dir, 'staff-files', make.unique('folder')), { [name]: content }),
      name,
    );
  const plain = (...lines: string[]) => Object.fromEntries(lines.map((line) => [line, () => line]));

  return {
    ...plain('client list', 'invitation list', 'document list', 'batch list', 'board', 'calls'),
    ...plain('journal', 'staff list', 'key list', 'status', 'backup list', 'alert test'),
    ...plain('webhook show', 'webhook set', 'journal check', 'journal witness'),

    'client show': ({ client }) => `client show ${client}`,
    'client add': () => `client add ${make.unique('new')} New`,
    'client import': async () =>
      `client import ${await file('clients.csv', `code,name\n${make.unique('new')},New`)}`,
    'client responsible': async ({ client }) => `client responsible ${client} ${await member()}`,
    'client recode': async ({ spare }) =>
      `client recode ${await spare.client()} ${make.unique('recoded')}`,
    'client rename': ({ client }) => `client rename ${client} ${make.unique('Example')}`,
    'client contacts': ({ client }) => `client contacts ${client} ${make.unique('Director')}`,
    'client export': ({ client }) => `client export ${client} ${OUTPUT_FILE}`,
    async 'client erase'({ spare }) {
      const code = await spare.client();
      return `client erase ${code} --confirm ${code}`;
    },

    'account list': ({ client }) => `account list ${client}`,
    invite: ({ client }) => `invite ${client}`,
    'invitation renew': async ({ spare }) => `invitation renew ${await spare.invitation()}`,
    'invitation cancel': async ({ spare }) => `invitation cancel ${await spare.invitation()}`,
    'pass list': ({ client }) => `pass list ${client}`,
    'pass add': ({ client }) => `pass add ${client}`,
    'pass cancel': async ({ spare }) => `pass cancel ${await spare.pass()}`,
    'account remove': async ({ client, spare }) =>
      `account remove ${client} ${await spare.account()}`,

    ...plain('sending list'),
    'sending reword': async ({ spare }) => `sending reword ${await spare.sending()} --title June`,
    ...plain('behind', 'follow-up put-offs'),
    'follow-up notes': ({ client }) => `follow-up notes ${client}`,
    'follow-up note': ({ client }) => `follow-up note ${client} ${make.unique('Called')}`,
    'follow-up put-off': ({ client }) => `follow-up put-off ${client} ${NEXT_WEEK}`,
    'follow-up undo-put-off': ({ client }) => `follow-up undo-put-off ${client}`,
    'follow-up remind': ({ sending }) => `follow-up remind ${sending}`,
    'follow-up paper': ({ sending }) => `follow-up paper ${sending}`,
    'follow-up undo-paper': ({ sending }) => `follow-up undo-paper ${sending}`,
    'sending close': async ({ spare }) => `sending close ${await spare.sending()}`,
    'document proof': ({ document }) => `document proof ${document} ${OUTPUT_FILE}`,
    'sending proof': ({ sending }) => `sending proof ${sending} ${OUTPUT_FILE}`,
    'document links': ({ document }) => `document links ${document}`,
    send: async ({ client, fileName }) => `send ${client} ${await file(fileName(), CONTENT)}`,
    'document accounts': async ({ account, spare }) =>
      `document accounts ${await spare.document()} ${account}`,
    'document recall': async ({ spare }) => `document recall ${await spare.document()}`,

    ...plain('batch rule list'),
    'batch rule add-folder': ({ client }) =>
      `batch rule add-folder ${make.unique('Folder')} ${client}`,
    'batch rule add-pattern': () => `batch rule add-pattern ${make.unique('{code}-no-')}`,
    'batch rule forget': async ({ spare }) => `batch rule forget ${await spare.rule()}`,
    'batch show': ({ batch }) => `batch show ${batch}`,
    async 'batch send'({ client, fileName }) {
      const name = fileName();
      const folder = join(stack.dir, 'staff-files', name, client);
      return `batch send ${await writeFolder(folder, { [`${client}/${name}`]: CONTENT })}`;
    },
    'batch undo': async ({ spare }, caller) =>
      `batch undo ${await spare.batch('planned', keyActor(caller))}`,
    'batch recall': async ({ spare }, caller) =>
      `batch recall ${await spare.batch('released', keyActor(caller))}`,

    'staff grants': async () => `staff grants ${await member()}`,
    'staff invite': () => 'staff invite New --role admin',
    'staff reinvite': async () => `staff reinvite ${await member()}`,
    'staff sign-in': async () => `staff sign-in ${await member()}`,
    'staff confirm': async () => `staff confirm ${await make.held(await member())}`,
    'staff role': async () => `staff role ${await member()} admin`,
    'staff clients': async ({ client }) => `staff clients ${await member()} ${client}`,
    'staff remove': async () => `staff remove ${await member()} --keep-all`,
    ...plain('subscription list'),
    'subscription add': () =>
      `subscription add ${make.subscriber.url} --type ${make.subscriber.types[0]}`,
    ...Object.fromEntries(
      ['subscription attempts', 'subscription retry', 'subscription remove'].map((line) => [
        line,
        async (_, caller) => `${line} ${await make.subscription(keyActor(caller))}`,
      ]),
    ),

    'key grants': async () => `key grants ${await key()}`,
    'key create': () => 'key create New --role admin',
    'key confirm': async () => `key confirm ${await make.held(await key(), 'api_keys')}`,
    'key revoke': async () => `key revoke ${await key()} --keep-all`,

    backup: () => make.finishBackups().then(() => 'backup'),
    resume: () => make.pause(own, others).then(() => 'resume --yes'),
  };
}

export const cliProbes = ({ client, document, batch }: Aim): CommandLine[] => [
  ...[`document list --client ${client}`, `invitation list --expired --client ${client}`],
  ...[`journal --client ${client}`, `journal --document ${document}`, `batch show ${batch}`],
  `board --by-sending --client ${client}`,
  ...[`board --client ${client}`, `board --batch ${batch}`, `board --export ${OUTPUT_FILE}`],
];

export async function cliCrossings(world: World, aim: Aim): Promise<CommandLine[]> {
  const { own, stack } = world;
  const file = join(
    await writeFolder(join(stack.dir, 'staff-files'), { 'act.pdf': CONTENT }),
    'act.pdf',
  );
  return [
    `send ${own.client} ${file} --sending ${aim.sending}`,
    `send ${own.client} ${file} --replaces ${aim.document}`,
    `send ${own.client} ${file} --account ${aim.account}`,
    `document accounts ${own.document} ${aim.account}`,
    `account remove ${own.client} ${aim.account}`,
  ];
}
