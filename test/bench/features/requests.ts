import { seedClients } from '../../bot/seed.ts';
import { inDays } from '../../support/incoming.ts';
import { noticesSent } from '../rig.ts';
import { accepted, type Round } from './round.ts';

const ITEMS = ['Bank statement', 'Sales acts', 'Receipts'];
let lastTelegramId = 7_000_000;

export async function askForFiles({ rig: { stack }, name, talon, member, time, sized }: Round) {
  const count = sized(3_000);
  await seedClients(stack.database, name, count, (lastTelegramId += 100_000));
  const clients = Array.from({ length: count }, (_, at) => `${name}-${at + 1}`);
  const due = inDays(10);

  const { body } = await time('Ask 3,000 clients: API', () =>
    accepted(stack.api.post('/requests', { clients, title: 'January', due, items: ITEMS })),
  );
  const fields = { token: member.token, title: 'February', due, items: ITEMS.join('\n') };
  const form = new URLSearchParams([
    ...Object.entries(fields),
    ...clients.map((code) => ['clients', code]),
  ]);
  await time('Ask 3,000 clients: console', () =>
    accepted(member.request('/requests', { method: 'POST', body: form })),
  );
  const items = ITEMS.flatMap((item) => ['--item', item]);
  await time('Ask 3,000 clients and tell them: command line, bot', async () => {
    await talon('request', 'ask', ...clients, '--title', 'March', '--due', due, ...items);
    await noticesSent(stack);
  });
  await time('List those requests: command line', () =>
    talon('request', 'list', '--round', body.round),
  );
  await time('Cancel them: API', () =>
    accepted(stack.api.post(`/request-rounds/${body.round}/cancel`)),
  );
}
