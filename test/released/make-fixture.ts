// Runs a release's own installer and stack, and keeps what they stored. Copy this file to
// test/released/ in a clone of that release, and there, as root:
//   unshare --mount --uts sh -c 'hostname example && mount -t tmpfs tmpfs /srv &&
//     TMPDIR=/srv node test/released/make-fixture.ts <new folder>'
// The namespaces keep this machine's name and paths out of the kit and of restic's records.
import { hash } from 'node:crypto';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { packagePath } from '../../services/platform/package-path.ts';
import { fakeHost, settingsFor } from '../host/fake-host.ts';
import { startSimulator } from '../simulator/start-simulator.ts';
import { call, postJson, type Answer } from '../support/api.ts';
import { signIn } from '../support/console.ts';
import { buttonsOf, tapForLink } from '../support/deliveries.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startStack } from '../support/stack.ts';
import { claimed, download, range, visit } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';

const out = resolve(process.argv[2]);
await using held = new AsyncDisposableStack();
const t = { teardown: (step) => held.defer(step) };

const { paths, run, secrets } = await fakeHost(t);
await cp(packagePath('policies'), paths.policies, { recursive: true });
for (const [name, key, value] of [
  ['links', 'ttl', '48h'],
  ['batches', 'undoWindow', '1s'],
  ['notices', 'quietFor', '0s'],
]) {
  const file = join(paths.policies, `${name}.yaml`);
  const text = await readFile(file, 'utf8');
  await writeFile(file, text.replace(new RegExp(`^${key}: \\S+`, 'm'), `${key}: ${value}`));
}
const settings = settingsFor(await startSimulator(t));
await run(settings);

const dir = await temporaryDir(heldBy(t));
await cp(paths.policies, join(dir, 'policies'), { recursive: true });
await mkdir(join(dir, 'state'));
const { botToken, alertBotToken } = settings;
const kept = { ...secrets(), botToken, alertBotToken };
await writeFile(join(dir, 'state/secrets.json'), JSON.stringify(kept));
const stack = await startStack(t, { dir, keeper: true });
const { api, chat } = stack;

async function ok(asked: Promise<Answer>) {
  const { status, body } = await asked;
  if (status >= 300) throw new Error(`${status}: ${JSON.stringify(body)}`);
  return body;
}
const post = (path: string, json?: object) => ok(api.post(path, json));
const get = (path: string) => ok(api.get(path));
const root = `${stack.publicUrl}/api/v1`;
const headers = { authorization: `Bearer ${stack.apiKey}` };
const postBytes = (path: string, body: string) =>
  ok(call(root + path, { method: 'POST', headers, body }));
const pathOf = (url: string) => new URL(url).pathname;

const accounts = { staff: 7001, daisy: 7002, daisyToo: 7003, cafe: 7004, unbound: 7005 };
const invitedStaff = await post('/staff/invitations', { name: 'Анна Примерова', role: 'admin' });
await chat(accounts.staff).send(`/start ${invitedStaff.code}`);
const removed = await post('/staff/invitations', { name: 'Former Example', role: 'sender' });
await ok(api.delete(`/staff/${removed.staff.id}`));
const { cookie } = await signIn(stack, 'viewer', 'Zoë Example');
const keys = {
  viewer: await post('/keys', { name: 'Reports', role: 'viewer' }),
  sender: await post('/keys', { name: 'Бухгалтерия', role: 'sender' }),
  revoked: await post('/keys', { name: 'Old laptop', role: 'admin' }),
};
await ok(api.delete(`/keys/${keys.revoked.id}`));

await post('/clients', { code: '0012', name: 'ООО «Ромашка-Пример»' });
await post('/clients', { code: '0034', name: 'Café Exemple' });
const repeatable = { key: 'add-0056', body: { code: '0056', name: 'Example Newcomer' } };
await ok(
  postJson(`${root}/clients`, repeatable.body, { ...headers, 'idempotency-key': 'add-0056' }),
);
for (const [code, account, language_code] of [
  ['0012', accounts.daisy, 'ru'],
  ['0012', accounts.daisyToo, 'ru'],
  ['0034', accounts.cafe, 'en'],
  ['0034', accounts.unbound, 'en'],
] as const) {
  const invitation = await post(`/clients/${code}/invitations`);
  await chat(account).send(`/start ${invitation.code}`, { language_code });
}
await ok(api.delete(`/clients/0034/accounts/${accounts.unbound}`));
const invitation = (await post('/clients/0056/invitations')).code;

const add = (code: string, name: string, text = `Example: ${name}`, more = {}) =>
  postBytes(`/clients/${code}/documents?${new URLSearchParams({ name, ...more })}`, text);
const contract = await add('0012', 'Договор №7.pdf');
const signature = await add('0012', 'Договор №7.pdf.sig');
const mistaken = await add('0034', 'Relevé été.pdf');
const corrected = await add('0034', 'Relevé été.pdf', 'Corrected', { replaces: mistaken.id });
await post(`/documents/${(await add('0034', 'recalled.txt')).id}/recall`);
// Longer than one chunk of the document format.
const lines = Array.from({ length: 5_000 }, (_, n) => `Example ${String(n).padStart(5)}\n`);
const long = await add('0012', 'Годовой отчёт.txt', lines.join(''));

async function openBatch(name: string, filePaths: string[], uploads: number) {
  const files = filePaths.map((path) => {
    const text = `Example: ${path}`;
    return { path, size: Buffer.byteLength(text), sha256: hash('sha256', text) };
  });
  const plan = await post('/batches', { name, files });
  const going = plan.files.filter(({ verdict }) => verdict === 'send');
  const uploadOf = ({ number, path }) => ({ number, text: `Example: ${path}` });
  for (const { number, text } of going.slice(0, uploads).map(uploadOf)) {
    await postBytes(`/batches/${plan.batch.id}/files/${number}`, text);
  }
  return { id: plan.batch.id, offer: { name, files }, missing: going.slice(uploads).map(uploadOf) };
}
const march = await openBatch(
  'Март',
  ['0012/Счёт 3.pdf', '0012/Счёт 3.pdf.sig', '0034/Facture 3.pdf', '0056/act.pdf', '0099/act.pdf'],
  4,
);
await post(`/batches/${march.id}/send`);
await waitFor(async () => (await get(`/batches/${march.id}`)).state === 'released', 'the release');
const april = await openBatch(
  'Апрель',
  ['0012/Акт 4.pdf', '0012/Акт 4.pdf.sig', '0034/Reçu 4.pdf', '0056/invoice 4.pdf'],
  2,
);

const linkTo = async (account: number, { id }) =>
  (await tapForLink(chat(account), `doc:${id}`)).url;
const spent = await linkTo(accounts.daisy, contract);
await download(spent);
await chat(accounts.daisy).tap(1, `got:${contract.id}`);
const live = await linkTo(accounts.cafe, corrected);
const halfDone = await claimed(await linkTo(accounts.daisy, long));
const received = await (await visit(halfDone, range(0, 34_999))).bytes();
const breaks = `/journal?document=${long.id}&type=interrupted`;
await waitFor(async () => (await get(breaks)).events.length, 'the lease to lapse');

const backup = await post('/backups', {});
const { snapshot } = await waitFor(async () => {
  const found = await get(`/backups/${backup.id}`);
  return found.state === 'succeeded' && found;
}, 'the backup');

const inboxes = {};
for (const account of [accounts.daisy, accounts.daisyToo, accounts.cafe, accounts.unbound]) {
  const { messages } = await chat(account).send('/documents');
  inboxes[account] = messages.flatMap(buttonsOf).map(({ callback_data }) => callback_data);
}
const answers = {};
for (const path of [
  ...['/clients', '/documents', '/staff', '/keys', '/batches', '/board', '/calls', '/backups'],
  ...['0012', '0034', '0056'].map((code) => `/clients/${code}/accounts`),
  ...[contract, corrected, long].map(({ id }) => `/documents/${id}/links`),
  ...['ДОГОВОР', 'отчет', 'relevé', 'act'].map((word) => `/documents?search=${word}`),
  ...['ромашка', 'café', '0056'].map((word) => `/clients?search=${word}`),
  `/board?batch=${march.id}`,
  '/journal?limit=1000',
]) {
  answers[path] = await get(path);
}

await mkdir(out, { recursive: true });
const { stdout: dump } = await execa('pg_dump', [stack.postgresUrl]);
await writeFile(join(out, 'database.sql'), dump.replace(/^(\\(un)?restrict|-- Dumped) .*\n/gm, ''));
await cp(stack.documentsDir, join(out, 'documents'), { recursive: true });
await cp(join(dir, 'state/backups/repository'), join(out, 'repository'), { recursive: true });
await cp(paths.kit, join(out, 'recovery-kit.yaml'));
const facts = {
  storedAt: new Date(),
  keys: {
    admin: stack.apiKey,
    viewer: keys.viewer.key,
    sender: keys.sender.key,
    revoked: keys.revoked.key,
  },
  cookie,
  invitation,
  repeatable,
  signed: { file: contract.id, signature: signature.id },
  spentLink: pathOf(spent),
  liveLink: { path: pathOf(live), document: corrected.id },
  halfDone: { path: pathOf(halfDone), document: long.id, received: received.length },
  openBatch: april,
  snapshot,
  inboxes,
  answers,
};
await writeFile(join(out, 'facts.json'), `${JSON.stringify(facts, null, 1)}\n`);
