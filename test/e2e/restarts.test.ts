import { randomBytes, X509Certificate } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { packagePath } from '../../services/platform/package-path.ts';
import { mintSecret } from '../../services/platform/secrets.ts';
import { call, postJson } from '../support/api.ts';
import { addDocument } from '../support/deliveries.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startStack, type Stack, type StackOptions } from '../support/stack.ts';
import { download } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';

const ELSEWHERE = 'https://thief.example/hook';
const newKey = () => randomBytes(32).toString('hex');

const held = heldBy(t);
const dir = await temporaryDir(held);
let running = new AsyncDisposableStack();
held.defer(() => running.disposeAsync());

async function restart(options: StackOptions, changedSecrets?: object): Promise<Stack> {
  await running.disposeAsync();
  running = new AsyncDisposableStack();
  if (changedSecrets) {
    const file = join(dir, 'state/secrets.json');
    const kept = JSON.parse(await readFile(file, 'utf8'));
    await writeFile(file, JSON.stringify({ ...kept, ...changedSecrets }));
  }
  const teardown = (step) => running.defer(step);
  return startStack({ teardown }, { dir, ...options });
}

let stack = await restart({ tls: true, keeper: true });
const firstKey = stack.secrets.documentKey;
const { code, telegramId } = await stack.boundClient();
const document = await addDocument(stack, code);

const telegram = async (method: string, json = {}) =>
  (await postJson(`${stack.simulatorUrl}/bot${stack.botToken}/${method}`, json)).body.result;
const talon = (...args: string[]) =>
  execa(process.execPath, [packagePath('services/cli/main.ts'), ...args], {
    env: {
      TALON_URL: stack.publicUrl,
      TALON_API_KEY: stack.apiKey,
      NODE_EXTRA_CA_CERTS: stack.certificateFile,
    },
    reject: false,
  });
const webhookEvents = async () =>
  (await stack.api.get('/journal')).body.events.filter(({ type }) => type.startsWith('webhook'));

async function fetchThroughTheBot() {
  const chat = stack.chat(telegramId);
  await chat.send('/documents');
  await chat.tap((await chat.messages()).at(-1).message_id, `new:${document.id}`);
  const buttons = (await chat.messages()).flatMap(
    (m) => m.reply_markup?.inline_keyboard.flat() ?? [],
  );
  return download(buttons.findLast(({ url }) => url).url);
}

t.test('the first start sets the webhook once, with the self-signed certificate', async (t) => {
  const info = await telegram('getWebhookInfo');
  t.match(info, { url: `${stack.publicUrl}/telegram/webhook`, has_custom_certificate: true });
  t.match((await stack.api.get('/webhook')).body, {
    url: info.url,
    allowedUpdates: info.allowed_updates,
    hasCertificate: true,
  });
  t.equal((await call(`${stack.simulatorUrl}/calls?method=setWebhook`)).body.length, 1);
});

t.test('the keeper gives the expiry of an own certificate', async (t) => {
  const seconds = new X509Certificate(stack.secrets.tls!.certificate).validToDate.getTime() / 1000;
  const line = `talon_certificate_expiry_timestamp_seconds ${seconds}\n`;
  t.ok(await waitFor(async () => (await stack.metrics('keeper')).includes(line), 'the metric'));
});

t.test('a restart with a new secret and key leaves a hijack in plain sight', async (t) => {
  await telegram('setWebhook', { url: ELSEWHERE });
  stack = await restart(
    { tls: true, port: Number(new URL(stack.publicUrl).port) },
    { webhookSecret: mintSecret(), documentKey: newKey(), retiredDocumentKeys: [firstKey] },
  );
  await waitFor(async () => (await stack.logs('bot')).includes('talon webhook set'), 'the advice');
  t.equal((await telegram('getWebhookInfo')).url, ELSEWHERE);
});

t.test("`talon webhook set` reports Telegram's answer, and both are journalled", async (t) => {
  const description = 'Bad Request: bad webhook: Failed to resolve host';
  await postJson(`${stack.simulatorUrl}/faults`, {
    method: 'setWebhook',
    answer: 400,
    description,
  });
  t.match(await talon('webhook', 'set'), { exitCode: 1, stderr: `400: ${description}` });
  await call(`${stack.simulatorUrl}/faults`, { method: 'DELETE' });
  await waitFor(async () => (await telegram('getWebhookInfo')).url !== ELSEWHERE, 'a retry');
  t.match(await talon('webhook', 'set'), { exitCode: 0, stdout: /accepted.*its certificate/ });
  t.match(await webhookEvents(), [
    { type: 'webhook-set' },
    { type: 'webhook-requested', actor: /^key:/ },
    { type: 'webhook-refused', reason: description },
    { type: 'webhook-set' },
    { type: 'webhook-requested' },
    { type: 'webhook-set' },
  ]);
});

t.test('once rewrapped, a document needs no retired key, and another port works', async (t) => {
  await waitFor(async () => (await stack.logs('office')).includes('"rewrapped":1'), 'the rewrap');
  stack = await restart({}, { retiredDocumentKeys: [] });
  t.ok((await fetchThroughTheBot()).equals(document.bytes));
});

t.test('the issuer and the office refuse a key that does not open the documents', async (t) => {
  for (const name of ['issuer', 'office']) {
    const environment = await readFile(`/proc/${stack.pids[name]}/environ`, 'utf8');
    const settings = JSON.parse(/TALON_SETTINGS=([^\0]*)/.exec(environment)![1]);
    const env = { TALON_SETTINGS: JSON.stringify({ ...settings, documentKey: newKey() }) };
    const main = packagePath(`services/${name}/main.ts`);
    t.match(await execa(process.execPath, [main], { env, reject: false }), {
      exitCode: 1,
      stdout: 'The document key does not open the stored documents',
    });
  }
});

t.test('the migrator fails a start with a changed key', async (t) => {
  await t.rejects(restart({}, { documentKey: newKey() }), /^migrator failed[^]*does not open/);
});
