import { sql } from 'slonik';
import type { Aim } from './aim.ts';
import { say, send, tap, type BotRequest } from './bot-request.ts';
import type { Caller } from './callers.ts';
import { CONTENT } from './fixtures.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

const ASKS_FOR_CLIENT = 'Which client is it for?';
const ASKS_TO_CONFIRM = 'Check before sending';
const OFFERS_ACCOUNTS = 'file:done';

/**
 * A file that waits to be sent, and a message for its buttons. A viewer's is left from before a
 * demotion, and whoever is not staff gets the number of an admin's.
 */
async function openDraft(
  { stack, callers, make }: World,
  caller: Caller,
  clientId: string | null,
  owner = caller,
) {
  const admin = callers.find(({ column }) => column === 'admin')!;
  await stack.chat(admin.telegramId!).sendFile('act.pdf', make.unique('').padEnd(CONTENT.length));
  const id = await stack.database.oneFirst(sql.unsafe`
    update drafts set staff_id = ${(owner.member ?? admin.member)!.staff.id},
      client_id = ${clientId}
    where id = (select max(id) from drafts)
    returning id
  `);
  const { messages } = await stack.chat(caller.telegramId!).send('/help');
  return { id, messageId: messages.at(-1).message_id };
}

export function staffCases(world: World): Record<string, Case<BotRequest>> {
  const { own, callers } = world;
  const attachment = { file_id: 'a-file', file_name: 'act.pdf', file_size: 6 };
  const tapOnDraft =
    (button: (id: number, aim: Aim) => string, success: string): Case<BotRequest> =>
    async (aim, caller) => {
      const { id, messageId } = await openDraft(world, caller, own.clientId);
      return tap(button(id, aim), success, messageId);
    };

  return {
    'sign-in /login': () => say('/login', '/sign-in/'),
    'staff message:document': () => send({ document: attachment }, ASKS_FOR_CLIENT),
    'staff message:audio': () => send({ audio: attachment }, ASKS_FOR_CLIENT),
    'staff message:photo': () => send({ photo: [attachment] }, ASKS_FOR_CLIENT),
    'staff message:video': () => send({ video: attachment }, ASKS_FOR_CLIENT),
    async 'staff message:text'({ client }, caller) {
      await openDraft(world, caller, null);
      return say(client, 'file:pick');
    },
    'staff tap file:pick': tapOnDraft(
      (id, { clientId }) => `file:pick:${id}:${clientId}`,
      ASKS_TO_CONFIRM,
    ),
    'staff tap file:who': tapOnDraft((id) => `file:who:${id}:0`, OFFERS_ACCOUNTS),
    'staff tap file:add': tapOnDraft((id, { account }) => `file:add:${id}:${account}`, 'file:omit'),
    'staff tap file:omit': tapOnDraft(
      (id, { account }) => `file:omit:${id}:${account}`,
      OFFERS_ACCOUNTS,
    ),
    'staff tap file:all': tapOnDraft((id) => `file:all:${id}`, '☑ Everybody'),
    'staff tap file:done': tapOnDraft((id) => `file:done:${id}`, ASKS_TO_CONFIRM),
    'staff tap file:bare': tapOnDraft((id) => `file:bare:${id}`, ASKS_TO_CONFIRM),
    'staff tap file:back': tapOnDraft((id) => `file:back:${id}`, ASKS_FOR_CLIENT),
    'staff tap file:drop': tapOnDraft((id) => `file:drop:${id}`, 'Cancelled'),
    'staff tap file:send': tapOnDraft(
      (id, { clientId }) => `file:send:${id}:${clientId}`,
      '✓ Sent',
    ),
    async "staff tap file:send, of a colleague's file"(_, caller) {
      const owner = callers.findLast((each) => each !== caller);
      const { id, messageId } = await openDraft(world, caller, own.clientId, owner);
      return tap(`file:send:${id}:${own.clientId}`, '✓ Sent', messageId);
    },
  };
}

/** A draft that was addressed to the others before its member was limited. */
export async function staffCrossings(
  world: World,
  aim: Aim,
  caller: Caller,
): Promise<BotRequest[]> {
  const { id, messageId } = await openDraft(world, caller, world.others.clientId);
  return [tap(`file:send:${id}:${aim.clientId}`, undefined, messageId)];
}
