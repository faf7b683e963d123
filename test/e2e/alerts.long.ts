import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { loadRules } from '../../infra/stack/monitoring/rules.ts';
import { secondsIn } from '../../infra/stack/monitoring/timings.ts';
import { addDocument, LARGE, tapForLink } from '../support/deliveries.ts';
import { callAsBot, openOnCall } from '../support/on-call.ts';
import { startStack, type Stack } from '../support/stack.ts';
import { claimed, download, page, visit } from '../support/visitor.ts';

const waits = loadRules().groups.flatMap(({ rules }) => rules.map((rule) => rule.for ?? '0s'));
/** The longest `for`, and a minute for an alert to get through. */
const SILENCE_MS = (Math.max(...waits.map(secondsIn)) + 60) * 1_000;

const idle = await startStack(t, { monitoring: true, tls: true, paced: true });
const busy = await startStack(t, { monitoring: true, tls: true, paced: true, issuers: 2 });
// Later than the stacks, which set a shorter one.
t.setTimeout(3 * SILENCE_MS);
const [idleOnCall, busyOnCall] = await Promise.all([idle, busy].map(openOnCall));

/** A delivery. Now and then a download is given up, and a scanner comes by. */
async function serve(stack: Stack, turn: number) {
  const { code, chat } = await stack.boundClient();
  const isGivenUp = turn % 10 === 9;
  const document = await addDocument(stack, code, isGivenUp ? LARGE : undefined);
  const { url } = await tapForLink(chat, `doc:${document.id}`);
  if (isGivenUp) (await visit(await claimed(url))).drop();
  else if (!document.bytes.equals(await download(url))) throw new Error('The bytes differ');
  for (const path of ['/.env', `/d/${turn}`, '/api/v1/clients', '/telegram/webhook'])
    await page(stack.publicUrl + path, { method: 'POST' });
}

/** Each process is away for as long as a slow host takes to replace its container. */
async function deploy(stack: Stack) {
  const client = await stack.boundClient();
  await stack.stop('postgres');
  await sleep(15_000);
  await stack.start('postgres');
  const others = Object.keys(stack.pids).filter((name) => !/^(postgres|simulator)$/.test(name));
  await Promise.all(others.map((name) => stack.stop(name)));
  // It fails, and leaves Telegram with a last error.
  await client.chat.send('/documents');
  await sleep(30_000);
  await Promise.all(others.map(stack.start));
}

await t.test('an idle appliance, a busy one and a routine deploy are all silent', async (t) => {
  let turn = 0;
  async function serveFor(ms: number) {
    for (const end = Date.now() + ms; Date.now() < end; await sleep(2_000))
      await serve(busy, turn++);
  }
  await serveFor(20_000);
  await deploy(busy);
  await serveFor(SILENCE_MS);
  t.comment(`${turn} deliveries`);

  for (const { heard, query } of [idleOnCall, busyOnCall]) {
    t.same(await heard(), []);
    const fired = await query(
      'last_over_time(ALERTS{alertstate="firing",alertname!~"Disk.*"}[1h])',
    );
    t.same(
      fired.map(({ metric }) => metric.alertname),
      ['Heartbeat'],
    );
  }
  const stale = await busyOnCall.query('talon_webhook_last_error_timestamp_seconds > 0');
  t.equal(stale.length, 1, 'the deploy left a last error');
});

await t.test('with the shipped timings, a hijack reaches on-call within 60 s', async (t) => {
  const startedAt = Date.now();
  await callAsBot(idle, 'setWebhook', { url: 'https://stranger.example/hook' });
  t.match(await idleOnCall.hears('WebhookHijacked', 'firing', 60_000), 'stranger.example');
  t.comment(`heard after ${Math.round((Date.now() - startedAt) / 1_000)} s`);
  await idle.api.post('/webhook');
  await idleOnCall.hears('WebhookHijacked', 'resolved');
  t.same(await idleOnCall.heard(), ['WebhookHijacked firing', 'WebhookHijacked resolved']);
});
