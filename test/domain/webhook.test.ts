import { sql } from 'slonik';
import t from 'tap';
import { requestWebhookSet } from '../../services/domain/webhook/request-webhook-set.ts';
import { setWantedWebhook } from '../../services/domain/webhook/set-wanted-webhook.ts';
import { readWebhookRecord } from '../../services/domain/webhook/webhook-record.ts';
import { startDatabase } from '../support/postgres.ts';

const { owner, connectAs } = await startDatabase(t);
const [bot, office] = [await connectAs('talon_bot'), await connectAs('talon_office')];
const target = {
  url: 'https://docs.example.com/telegram/webhook',
  allowedUpdates: ['message'],
  hasCertificate: false,
  settingsHash: 'first',
};
const mustNotCall = () => Promise.reject(new Error('Telegram was called'));
const journal = () => owner.anyFirst(sql.unsafe`select type from events order by id`);
const skipPause = () => owner.query(sql.unsafe`update webhook set next_try_at = now()`);

t.test('a refusal is tried again after a pause, and journalled once', async (t) => {
  const refusal = { kind: 'refused', failure: 'Slow down', retryAfterMs: 600_000 } as const;
  for (let tries = 0; tries < 3; tries++) {
    await setWantedWebhook(bot, target, async () => refusal);
    await setWantedWebhook(bot, target, mustNotCall);
    await skipPause();
  }
  t.match(await readWebhookRecord(office), { wanted: true, failure: 'Slow down', url: null });
  t.same(await journal(), ['webhook-refused']);
});

t.test('of several bots one sets it, and none does again with any settings', async (t) => {
  const [called, answer] = [Promise.withResolvers<void>(), Promise.withResolvers<any>()];
  const first = setWantedWebhook(bot, target, () => (called.resolve(), answer.promise));
  await called.promise;
  await setWantedWebhook(bot, target, mustNotCall);
  answer.resolve({ kind: 'set' });
  await first;
  await setWantedWebhook(bot, { ...target, settingsHash: 'second' }, mustNotCall);
  t.match(await readWebhookRecord(office), {
    wanted: false,
    failure: null,
    url: target.url,
    allowedUpdates: ['message'],
  });
});

t.test('the office can ask, but cannot rewrite the record', async (t) => {
  await requestWebhookSet(office, { actor: 'host' });
  await setWantedWebhook(bot, target, async () => ({ kind: 'set' }));
  t.same((await journal()).slice(1), ['webhook-set', 'webhook-requested', 'webhook-set']);
  await t.rejects(office.query(sql.unsafe`update webhook set url = 'x'`), /permission denied/);
});
