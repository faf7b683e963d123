import { readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { sql } from 'slonik';
import t from 'tap';
import { ensureFile } from '../../infra/host/files.ts';
import { postgresUrl } from '../../infra/stack/postgres.ts';
import { issueCanaryLink } from '../../services/domain/canary/canary-link.ts';
import { CANARY_DOCUMENT_ID } from '../../services/domain/canary/canary.ts';
import { blobPath, createFileBlobs } from '../../services/domain/store/disk/file-blobs.ts';
import { requireDocumentKeys } from '../../services/domain/store/upkeep/stored-keys.ts';
import { sweepStore } from '../../services/domain/store/upkeep/sweep-store.ts';
import { BACKUP_NOTE, UPDATES_REPORT } from '../../services/keeper/probes/host-files.ts';
import { restore, restoreSettings } from '../../services/keeper/restore/restore.ts';
import { readMigrations } from '../../services/platform/postgres/migrate.ts';
import { talonWith } from '../cli/run-talon.ts';
import { call, postJson } from '../support/api.ts';
import { signIn } from '../support/console.ts';
import { initRepository, keeperSettingsOf } from '../support/keeper.ts';
import { heldBy } from '../support/lifetime.ts';
import { openPool } from '../support/postgres.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';

t.setTimeout(300_000);
const stack = await startStack(t, {
  monitoring: true,
  tls: true,
  alertTimeScale: 0.1,
  watch: { webhookEveryMs: 200, canaryEveryMs: 400 },
});
const { api, database, simulatorUrl } = stack;
const backupsDir = keeperSettingsOf(stack).backup.dir;
const talon = talonWith({
  TALON_URL: stack.publicUrl,
  TALON_API_KEY: stack.apiKey,
  NODE_EXTRA_CA_CERTS: stack.certificateFile!,
});

const telegram = (method: string, json = {}) =>
  postJson(`${simulatorUrl}/bot${stack.botToken}/${method}`, json);
const fault = (json: object) => postJson(`${simulatorUrl}/faults`, json);
const clearFaults = () => call(`${simulatorUrl}/faults`, { method: 'DELETE' });
const rowsIn = (table: string) =>
  database.oneFirst(sql.unsafe`select count(*) from ${sql.identifier([table])}`);

async function metric(service: string, series: string) {
  const lines = (await stack.metrics(service)).split('\n');
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
}
const becomes = (service: string, series: string, value = 1) =>
  waitFor(async () => (await metric(service, series)) === value, `${series} to be ${value}`);
const webhookIs = (state: string) => becomes('watchdog', `talon_webhook_state{state="${state}"}`);

async function nextWalk(result = 'ok') {
  const walks = () => metric('watchdog', `talon_canary_walks_total{result="${result}"}`);
  // The first to end may have begun before this call.
  const before = await walks();
  await waitFor(async () => (await walks()) > before + 1, `a walk that ends with ${result}`);
}

const statusSays = (name: string, state: string, text: RegExp) =>
  waitFor(
    async () =>
      (await api.get('/status')).body.parts.some(
        (part) => part.name === name && part.state === state && text.test(part.text),
      ),
    `${name} to be ${state}: ${text}`,
  );

await t.test('a healthy appliance says so in one screen', async (t) => {
  await waitFor(async () => (await api.get('/status')).body.ok, 'all to be well');
  const { exitCode, stdout } = await talon('status');
  t.equal(exitCode, 0, stdout);
  t.same(
    [...stdout.matchAll(/^ok +(\w+)/gm)].map(([, name]) => name).join(' '),
    'services webhook canary mail postgres redis disk certificate drill notices pause alerts',
  );
  t.match(stdout, /^WARN +backups .*only on this server[^]*^WARN +heartbeat [^]*at risk\.$/m);
  await database.query(sql.unsafe`
    insert into backup_runs (kind, state, started_at, ended_at, documents, dump_loaded)
    values ('drill', 'succeeded', now(), now() - interval '36 days', 20, true)
  `);
  await statusSays('drill', 'wrong', /36 days ago, loaded the dump and opened 20 files.+overdue/);
  await database.query(sql.unsafe`update backup_runs set state = 'failed' where kind = 'drill'`);
  await statusSays('drill', 'wrong', /ago, failed/);
  await database.query(sql.unsafe`delete from backup_runs where kind = 'drill'`);
  await statusSays('drill', 'ok', /No backup has been tried yet/);
});

await t.test("the host's report on its updates reaches the status and the console", async (t) => {
  const report = (rebootDueSeconds: number, updatedSeconds: number) =>
    ensureFile(
      join(backupsDir, UPDATES_REPORT),
      JSON.stringify({ rebootDueSeconds, updatedSeconds }),
      0o644,
    );
  const now = Math.floor(Date.now() / 1_000);
  await report(now, now - 9 * 86_400);
  await statusSays('updates', 'ok', /not run for 9 days.*for a reboot/);
  t.match((await talon('status')).stdout, /^WARN +updates/m);
  const homeOf = async (role) =>
    (await (await signIn(stack, role)).request('', { headers: { 'accept-language': 'en' } })).body;
  t.match(await homeOf('admin'), /only on this server.*nobody is told.*rebooted.*over a week/);
  t.notMatch(await homeOf('sender'), 'needs attention');

  await report(1, now);
  await statusSays('updates', 'ok', /no reboot is due/);
  t.pass('a report from before the last boot asks for no other');
});

await t.test('the canary is walked, and shows nowhere', async (t) => {
  await nextWalk();
  const own = sql.unsafe`select from events where document_id is not null or account_id is not null`;
  t.notOk(await database.exists(own));
  t.equal(await rowsIn('notices'), 0);
  t.notMatch(await stack.metrics('issuer'), /^talon_(link|sent|unreadable|open)\S* [^0]/m);
  t.same((await api.get('/documents')).body.documents, []);
  t.equal((await api.get(`/documents/${CANARY_DOCUMENT_ID}/links`)).status, 404);
  t.equal((await api.post(`/documents/${CANARY_DOCUMENT_ID}/recall`)).status, 404);
  await utimes(blobPath(stack.documentsDir, CANARY_DOCUMENT_ID), 0, 0);
  const lostRows = { anyFirst: async ({ values }) => values[0], exists: async () => false } as any;
  const swept = await sweepStore(lostRows, createFileBlobs(stack.documentsDir));
  t.match(swept, { keptStrays: 0, removedStrays: 0 }, 'nor is it a stray to another database');
  await t.resolves(requireDocumentKeys(database, ['another key']), 'the appliance is still empty');
});

await t.test('the watchdog may touch no other link, and a crash leaves no row', async (t) => {
  const { port } = new URL(stack.postgresUrl);
  const placement = { host: () => '127.0.0.1', port: () => Number(port) } as any;
  const own = await openPool(postgresUrl('talon_watchdog', stack.secrets, placement), heldBy(t));
  for (const table of ['documents', 'links', 'accounts', 'clients', 'events', 'api_keys']) {
    await t.rejects(own.query(sql.unsafe`select from ${sql.identifier([table])}`), /permission/);
  }
  await t.rejects(own.query(sql.unsafe`update webhook set wanted = true`), /permission/);

  await stack.stop('watchdog', 'SIGKILL');
  const { token } = await issueCanaryLink(own);
  await call(`${stack.publicUrl}/d/${token}`, { method: 'POST', redirect: 'manual' });
  t.same([await rowsIn('links'), await rowsIn('attempts')], [1, 1]);
  await database.query(sql.unsafe`update links set expires_at = now()`);
  await waitFor(async () => (await rowsIn('links')) === 0, 'the office to remove the link');
  t.same([await rowsIn('attempts'), await rowsIn('link_policies')], [0, 0]);
  await stack.start('watchdog');
});

await t.test('each trouble with the webhook is told apart, and none is mended', async (t) => {
  const settings = async () => (await call(`${simulatorUrl}/calls?method=setWebhook`)).body.length;
  const before = await settings();
  const ours = (await telegram('getWebhookInfo')).body.result.url;
  const foreign = (labels: string) => becomes('watchdog', `talon_webhook_foreign_info{${labels}}`);

  await telegram('setWebhook', { url: ours, ip_address: '192.0.2.7' });
  await foreign('host="192.0.2.7",difference="ip_address"');
  await telegram('setWebhook', { url: 'https://stranger.example/hidden-path' });
  await foreign('host="stranger.example",difference="url"');
  await statusSays('webhook', 'wrong', /Hijacked.*stranger\.example/);
  await statusSays('alerts', 'wrong', /WebhookHijacked/);
  t.notMatch((await stack.metrics('watchdog')) + (await stack.logs('watchdog')), /hidden-path/);

  await telegram('deleteWebhook');
  await webhookIs('removed');
  t.notMatch(await stack.metrics('watchdog'), /^talon_webhook_foreign_info/m);
  for (const [answer, state] of [
    [502, 'unreachable'],
    [401, 'token_refused'],
    ['cut', 'unreachable'],
  ] as const) {
    await clearFaults();
    await fault({ method: 'getWebhookInfo', answer });
    await webhookIs(state);
  }
  await clearFaults();
  t.equal(await settings(), before + 2, 'only this test set it');
  t.notMatch(await stack.logs('watchdog'), stack.botToken);

  await postJson(`${simulatorUrl}/on-call/key`, { apiKey: stack.apiKey });
  await postJson(`${simulatorUrl}/on-call/hijack`, {});
  await webhookIs('hijacked');
  t.equal((await postJson(`${simulatorUrl}/on-call/mend`, {})).status, 200, "the demo's buttons");
  await webhookIs('ok');
});

await t.test('an alert test tells whether Telegram took the message', async (t) => {
  t.equal((await talon('alert', 'test')).exitCode, 0);
  const tests = async () =>
    (await call(`${simulatorUrl}/alerts`)).body.filter(({ text }) => /TestAlert/.test(text));
  await waitFor(async () => (await tests()).length === 1, 'the message');
  await fault({ bot: 'alerts', answer: 400, description: 'Bad Request: chat not found' });
  t.match(await talon('alert', 'test'), { exitCode: 1, stderr: /Telegram did not take/ });
  await clearFaults();
});

await t.test('the keeper sees what is wrong with Redis', async (t) => {
  const redis = new Redis(stack.redisUrl);
  await redis.config('SET', 'maxmemory-policy', 'allkeys-lru');
  redis.disconnect();
  await statusSays('redis', 'wrong', /noeviction/);
  await stack.stop('redis');
  await becomes('keeper', 'talon_redis_up', 0);
  await stack.start('redis');
  await statusSays('redis', 'ok', /uses/);
  t.pass('and that a restart has mended it');
});

await t.test('a bad canary fails the walk until the office makes it anew', async (t) => {
  await stack.stop('office');
  t.match(await talon('status'), { exitCode: 1, stdout: /nginx answers, but the office does not/ });
  await database.query(sql.unsafe`update documents set sha256 = sha256('other')`);
  await nextWalk('hash');
  const file = blobPath(stack.documentsDir, CANARY_DOCUMENT_ID);
  await writeFile(file, (await readFile(file)).fill(0, 100, 200));
  await nextWalk('download');
  t.equal(await metric('watchdog', 'talon_canary_ok'), 0);
  t.equal(await metric('issuer', 'talon_unreadable_documents_total'), 0);
  await stack.start('office');
  await nextWalk();
  await rm(file);
  await nextWalk();
});

await t.test('the canary is no document to a backup, and works after a restore', async (t) => {
  await initRepository(stack);
  t.match((await talon('backup', '--json')).stdout, /"state":"succeeded".*"documents":0/);
  const note = async () => JSON.parse(await readFile(join(backupsDir, BACKUP_NOTE), 'utf8'));
  await waitFor(async () => (await note()).succeededSeconds > 0, 'a note of it for the host');
  await rm(blobPath(stack.documentsDir, CANARY_DOCUMENT_ID));
  await nextWalk();
  const settings = restoreSettings.parse(keeperSettingsOf(stack));
  const restored = await restore({ settings, migrations: await readMigrations(), announce() {} });
  t.match(restored, { documents: 0, links: 0, damaged: { length: 0 } });
  await nextWalk();
  await statusSays('pause', 'wrong', /talon resume/);
});

await t.test('the status and the watchdog outlive Prometheus and Postgres', async (t) => {
  await stack.stop('prometheus');
  const { exitCode, stdout } = await talon('status', '--json');
  t.equal(exitCode, 1);
  t.match(JSON.parse(stdout).parts.slice(0, 2), [
    { state: 'wrong', text: /Prometheus does not answer/ },
    { name: 'postgres', state: 'ok' },
  ]);

  await stack.stop('postgres');
  await becomes('keeper', 'talon_postgres_up', 0);
  t.match(await talon('status'), { exitCode: 1, stdout: /WRONG postgres +It does not answer/ });
  await stack.stop('watchdog');
  await telegram('setWebhook', { url: 'https://stranger.example/' });
  await stack.start('watchdog');
  t.equal(await metric('watchdog', 'talon_webhook_state{state="hijacked"}'), 1, 'from the start');
  await stack.start('postgres');
  await nextWalk();
});
