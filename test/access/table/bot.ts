import type { Test } from 'tap';
import { withoutNotices } from '../../support/answers.ts';
import { postJson } from '../../support/api.ts';
import { listBotActions } from './bot-actions.ts';
import { accountCases } from './bot-account-cases.ts';
import { incomingCases } from './bot-incoming-cases.ts';
import { staffCases, staffCrossings } from './bot-staff-cases.ts';
import { BOT_TABLE } from './bot-table.ts';
import { say, tap, type BotRequest } from './bot-request.ts';
import type { Caller } from './callers.ts';
import type { Surface } from './surface.ts';
import { leaksIn } from './walk.ts';
import { MARKER, type World } from './world.ts';

export function botSurface(world: World): Surface<BotRequest> {
  const { stack, make, own } = world;
  const outsiders: Caller[] = [
    { column: 'stranger', isLimited: false, telegramId: make.newTelegramId() },
    { column: 'client', isLimited: false, telegramId: Number(own.account) },
  ];
  return {
    table: BOT_TABLE,
    offered: listBotActions(stack.publicUrl, stack.simulatorUrl),
    outsiders,
    cases: { ...accountCases(world), ...staffCases(world), ...incomingCases(world) },
    probes: ({ client, clientId }) => [say(client), say('example'), tap(`leave:ask:${clientId}`)],
    crossings: async (aim, caller) => [
      ...(await staffCrossings(world, aim, caller)),
      ...[
        say(`/start new_${aim.document}`),
        tap(`doc:${aim.document}`),
        tap(`got:${aim.document}`),
      ],
    ],
    isRead: (row) => row === 'staff message:document' || row === 'staff message:text',
    isRefusal: (outcome) => outcome === 'no',
    async perform({ telegramId }, { route, fields, success, thenDelete }) {
      const { body } = await postJson(`${stack.simulatorUrl}/users/${telegramId}/${route}`, fields);
      const { messages, edited } = withoutNotices(body);
      const sent = messages.filter(({ message_id }) => message_id !== edited?.message_id);
      const shown = [...sent, ...(edited ? [edited] : [])].map((m) => [m.text, m.reply_markup]);
      // A draft's number tells only how many files staff have sent.
      const text = JSON.stringify([body.answer?.text, shown]).replaceAll(/(file:\w+):\d+/g, '$1');
      if (thenDelete) await stack.api.delete(thenDelete);
      if (body.status !== 200) return { outcome: `status ${body.status}`, text };
      return { outcome: success && text.includes(success) ? 'yes' : 'no', text };
    },
  };
}

export async function checkNotices(t: Test, world: World) {
  const secrets = await world.secrets();
  await world.settled();
  for (const { column, isLimited, telegramId } of world.callers) {
    const told = JSON.stringify(await world.stack.chat(telegramId!).messages());
    t.match(told, 'Bookkeeper', `${column} hears of a new account`);
    if (isLimited) t.strictSame(leaksIn(told, secrets), [], 'and nothing of the others');
    else t.match(told, MARKER, "and of the others' too");
  }
}
