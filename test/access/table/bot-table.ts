import { readTable } from './table.ts';

/**
 * Whether the bot does what is asked. Each row is a feature, and a command, a button's prefix or a
 * kind of message that it takes. A star marks a member who is limited to some clients, `client` is
 * an account of one of those clients, and a `stranger` is bound to nothing.
 */
export const BOT_TABLE = readTable(`
                                                       stranger  client  viewer  viewer*  sender  sender*  admin  admin*
  # A client's documents are for its accounts. Being staff gives no link.
  inbox /documents                                     no        yes     no      no       no      no       no     no
  inbox tap inbox                                      no        yes     no      no       no      no       no     no
  inbox tap list                                       no        yes     no      no       no      no       no     no
  inbox tap find                                       no        yes     no      no       no      no       no     no
  inbox tap part                                       no        yes     no      no       no      no       no     no
  inbox tap sending                                    no        yes     no      no       no      no       no     no
  notices tap which                                    no        yes     no      no       no      no       no     no
  inbox message:text                                   no        yes     no      no       no      no       no     no
  web-inbox /web                                       no        yes     no      no       no      no       no     no
  web-inbox /start                                     no        yes     no      no       no      no       no     no
  links tap doc                                        no        yes     no      no       no      no       no     no
  links tap all                                        no        yes     no      no       no      no       no     no
  links tap new                                        no        yes     no      no       no      no       no     no
  links tap cut                                        no        yes     no      no       no      no       no     no
  links tap got                                        no        yes     no      no       no      no       no     no
  links /start                                         no        yes     no      no       no      no       no     no
  links tap doc, for other accounts                    no        no      no      no       no      no       no     no
  links tap doc, of another client                     no        no      no      no       no      no       no     no
  links tap all, of another client                     no        no      no      no       no      no       no     no
  leaving /leave                                       no        yes     no      no       no      no       no     no
  leaving tap leave:page                               no        yes     no      no       no      no       no     no
  leaving tap leave:ask                                no        yes     no      no       no      no       no     no
  leaving tap leave:yes                                no        yes     no      no       no      no       no     no
  leaving tap leave:no                                 yes       yes     yes     yes      yes     yes      yes    yes

  # Only a client's accounts send files to the office, and each sees its own alone.
  incoming message:document                            no        yes     no      no       no      no       no     no
  incoming message:audio                               no        yes     no      no       no      no       no     no
  incoming message:photo                               no        yes     no      no       no      no       no     no
  incoming message:video                               no        yes     no      no       no      no       no     no
  incoming tap in:p                                    no        yes     no      no       no      no       no     no
  incoming tap in:c                                    no        yes     no      no       no      no       no     no
  incoming tap in:i                                    no        yes     no      no       no      no       no     no
  incoming tap in:x                                    no        yes     no      no       no      no       no     no
  incoming tap in:l                                    no        yes     no      no       no      no       no     no
  incoming tap in:b                                    no        yes     no      no       no      no       no     no
  incoming tap in:a                                    no        yes     no      no       no      no       no     no
  incoming tap in:u                                    no        yes     no      no       no      no       no     no
  incoming tap in:s                                    no        no      no      no       yes     yes      yes    yes
  incoming tap in:c, for another client                no        no      no      no       no      no       no     no
  incoming tap in:i, for another's item                no        no      no      no       no      no       no     no
  incoming tap in:u, for another's item                no        no      no      no       no      no       no     no
  incoming tap in:b, of a colleague's file             no        no      no      no       no      no       no     no
  requests tap ask:i                                   no        yes     no      no       no      no       no     no
  requests tap ask:n                                   no        yes     no      no       no      no       no     no
  requests tap ask:u                                   no        yes     no      no       no      no       no     no
  requests tap ask:l                                   no        yes     no      no       no      no       no     no
  requests /send                                       no        yes     no      no       no      no       no     no
  requests tap ask:i, another's item                   no        no      no      no       no      no       no     no
  requests tap ask:n, another's item                   no        no      no      no       no      no       no     no
  web-inbox tap web                                    no        yes     no      no       no      no       no     no

  # An invitation is its own right, together with its phone if it has one.
  invitations /start                                   yes       yes     yes     yes      yes     yes      yes    yes
  invitations message:text                             yes       yes     yes     yes      yes     yes      yes    yes
  invitations message:contact                          yes       yes     yes     yes      yes     yes      yes    yes

  # Staff
  sign-in /login                                       no        no      yes     yes      yes     yes      yes    yes
  staff message:document                               no        no      no      no       yes     yes      yes    yes
  staff message:audio                                  no        no      no      no       yes     yes      yes    yes
  staff message:text                                   no        no      no      no       yes     yes      yes    yes
  staff tap file:pick                                  no        no      no      no       yes     yes      yes    yes
  staff tap file:who                                   no        no      no      no       yes     yes      yes    yes
  staff tap file:add                                   no        no      no      no       yes     yes      yes    yes
  staff tap file:omit                                  no        no      no      no       yes     yes      yes    yes
  staff tap file:all                                   no        no      no      no       yes     yes      yes    yes
  staff tap file:done                                  no        no      no      no       yes     yes      yes    yes
  staff tap file:bare                                  no        no      no      no       yes     yes      yes    yes
  staff tap file:back                                  no        no      no      no       yes     yes      yes    yes
  staff tap file:drop                                  no        no      no      no       yes     yes      yes    yes
  staff tap file:send                                  no        no      no      no       yes     yes      yes    yes
  staff tap file:send, of a colleague's file           no        no      no      no       no      no       no     no
  # Telegram compresses these, so they are taken from nobody.
  staff message:photo                                  no        no      no      no       no      no       no     no
  staff message:video                                  no        no      no      no       no      no       no     no

  # Media, under the policy that ships
  media /track                                         no        yes     yes     yes      yes     yes      yes    yes
  media message:text                                   no        yes     yes     yes      yes     yes      yes    yes
  media tap cancel                                     no        yes     yes     yes      yes     yes      yes    yes
  media /settings                                      no        yes     yes     yes      yes     yes      yes    yes
  media tap set:quality                                no        yes     yes     yes      yes     yes      yes    yes
  media tap set:keep                                   no        yes     yes     yes      yes     yes      yes    yes
  media tap set:captions                               no        yes     yes     yes      yes     yes      yes    yes

  # For everybody
  language tap language:ru                             yes       yes     yes     yes      yes     yes      yes    yes
  language tap language:en                             yes       yes     yes     yes      yes     yes      yes    yes
  language /language                                   yes       yes     yes     yes      yes     yes      yes    yes
  help /help                                           yes       yes     yes     yes      yes     yes      yes    yes
  help message:text                                    yes       yes     yes     yes      yes     yes      yes    yes
  help message                                         yes       yes     yes     yes      yes     yes      yes    yes
  help message, with a link pasted back                yes       yes     yes     yes      yes     yes      yes    yes
  help callback_query                                  yes       yes     yes     yes      yes     yes      yes    yes

  # Telegram's own notes get no answer.
  help message:pinned_message                          no        no      no      no       no      no       no     no
  help message:message_auto_delete_timer_changed       no        no      no      no       no      no       no     no
  help message:chat_background_set                     no        no      no      no       no      no       no     no
  help message:write_access_allowed                    no        no      no      no       no      no       no     no
`);
