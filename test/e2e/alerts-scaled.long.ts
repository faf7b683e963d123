import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { ensureFile } from '../../infra/host/files.ts';
import { loadRules } from '../../infra/stack/monitoring/rules.ts';
import { scaledBy } from '../../infra/stack/monitoring/timings.ts';
import { UPDATES_REPORT } from '../../services/keeper/probes/host-files.ts';
import { call } from '../support/api.ts';
import { addRecipient } from '../support/deliveries.ts';
import { keeperSettingsOf } from '../support/keeper.ts';
import { callAsBot, openOnCall } from '../support/on-call.ts';
import { startStack } from '../support/stack.ts';
import { claimed, page } from '../support/visitor.ts';

const SCALE = 1 / 20;
const stack = await startStack(t, {
  monitoring: true,
  tls: true,
  alertTimeScale: SCALE,
  watch: { webhookEveryMs: 10_000 * SCALE, canaryEveryMs: 30_000 * SCALE },
});
const onCall = await openOnCall(stack);
const recipient = await addRecipient(stack);
const redis = (...command: string[]) =>
  execa('redis-cli', ['-e', '-u', stack.redisUrl, '--no-auth-warning', ...command]);

/** Past the moment at which CanaryFailing would fire, were it not inhibited. */
const canaryFailsForLong = () =>
  onCall.sees(`max_over_time(talon_canary_ok[${scaledBy(SCALE)(280)}]) == 0`);

await t.test(
  'every metric that a rule reads is exported, with the labels it asks for',
  async (t) => {
    const expressions = loadRules().groups.flatMap(({ rules }) => rules.map(({ expr }) => expr));
    const selectors = new Set(
      expressions
        .join('\n')
        .match(/\b(talon|process|alertmanager)_\w+(\{[^}]*\})?|\bup\b(\{[^}]*\})?/g),
    );
    t.ok(selectors.size > 30);
    for (const labels of ['', '{difference!="outdated"}'])
      t.ok(selectors.delete(`talon_webhook_foreign_info${labels}`), 'the hijack below shows it');
    // This stack has no media. The deploy test shows the workers scraped through the guard.
    for (const job of ['worker', 'egress']) t.ok(selectors.delete(`up{job="${job}"}`));
    t.ok(selectors.delete('talon_scanner_up'), 'this stack has no scanner');
    // On a server, the installer's timer writes this.
    const report = { rebootDueSeconds: 0, updatedSeconds: Math.floor(Date.now() / 1_000) };
    await ensureFile(
      join(keeperSettingsOf(stack).backup.dir, UPDATES_REPORT),
      JSON.stringify(report),
      0o644,
    );
    const missing: string[] = [];
    for (const selector of [...selectors, 'talon:notice_wait_seconds'])
      await onCall.sees(selector, 10_000).catch(() => missing.push(selector));
    t.same(missing, []);
  },
);

await t.test('a damaged document', async (t) => {
  const { document, url } = await recipient.linked();
  await using file = await open(await document.path(), 'r+');
  await file.write(Buffer.alloc(64), 0, 64, 1_000);
  t.equal((await page(await claimed(url))).status, 503);
  t.match(await onCall.hears('DocumentDamaged'), 'Recall nothing yet');
  t.match(await onCall.hears('DocumentNotMended'), 'recall it', 'as no backup has it');
  await stack.api.post(`/documents/${document.id}/recall`);
});

await t.test('Redis is full', async (t) => {
  await redis('setrange', 'filler', String(60 << 20), 'x');
  t.match(await onCall.hears('RedisNearlyFull'), /^🟡 Redis has used over 90%/);
  await redis('del', 'filler');
});

await t.test('the webhook is swapped, and then deleted', async (t) => {
  await callAsBot(stack, 'setWebhook', { url: 'https://stranger.example/hidden-path' });
  t.equal(
    await onCall.hears('WebhookHijacked'),
    [
      "🔴 The bot's webhook was changed, and not by Talon. It leads to stranger.example (what differs: url).",
      '',
      'For clients: Their messages and invitation codes may go to a stranger, who can answer as the bot.',
      'First: In the demo, run `talon webhook set`. On a real server, follow the runbook.',
      'Runbook: rules/runbooks/WebhookHijacked.md',
      '',
      'WebhookHijacked · 127.0.0.1',
    ].join('\n'),
  );
  await stack.api.post('/webhook');
  t.match(await onCall.hears('WebhookHijacked', 'resolved'), 'leads to Talon again');

  await callAsBot(stack, 'deleteWebhook');
  t.match(await onCall.hears('WebhookRemoved'), 'webhook was removed');
  await stack.api.post('/webhook');
  await onCall.hears('WebhookRemoved', 'resolved');

  const { body } = await call(`${stack.simulatorUrl}/calls?method=setWebhook`);
  t.equal(body.length, 4, 'set at the start, by the stranger and twice on request: never else');
});

await t.test('the issuer is held down', async (t) => {
  await stack.stop('issuer');
  t.match(
    await onCall.hears('ServiceDown'),
    /issuer is down.*Links do not open.*logs\/issuer\.log/s,
  );
  await canaryFailsForLong();
  await stack.start('issuer');
  t.match(await onCall.hears('ServiceDown', 'resolved'), 'issuer is running again');
  await onCall.sees('talon_canary_ok == 1');
});

await t.test('Postgres is held down', async (t) => {
  await stack.stop('postgres');
  t.equal((await recipient.chat.send('/documents')).status, 503, 'and an update waits at Telegram');
  t.match(await onCall.hears('PostgresDown'), 'The database is down');
  await canaryFailsForLong();
  await stack.start('postgres');
  await onCall.hears('PostgresDown', 'resolved');
});

await t.test(
  'each failure made one message and one resolution, and no more will come',
  async (t) => {
    for (const name of ['DocumentDamaged', 'DocumentNotMended', 'RedisNearlyFull'])
      await onCall.hears(name, 'resolved');
    await onCall.sees('talon_canary_ok == 1');
    await onCall.sees('absent(ALERTS{alertname!~"Heartbeat|Disk.*"} or talon:front_down)');
    const names = [
      ...['DocumentDamaged', 'DocumentNotMended', 'PostgresDown', 'RedisNearlyFull'],
      ...['ServiceDown', 'WebhookHijacked', 'WebhookRemoved'],
    ];
    t.same(
      (await onCall.heard()).sort(),
      names.flatMap((name) => [`${name} firing`, `${name} resolved`]),
    );
    const { groups } = await onCall.prometheus('rules');
    t.same(
      groups.flatMap(({ rules }) => rules).filter(({ health }) => health !== 'ok'),
      [],
    );
  },
);
