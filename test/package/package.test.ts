import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { hostPaths } from '../../infra/host/host.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { spawnDemo } from '../infra/demo-process.ts';
import { createApi } from '../support/api.ts';
import { createChat } from '../support/chat.ts';
import { shareCache } from '../support/compile-cache.ts';
import { tapForLink } from '../support/deliveries.ts';
import { writeFolder } from '../support/folder.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { download, page, postClaim, sha256 } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { findsPackage, followImports } from './imports.ts';
import { installPackage } from './install.ts';
import { installedTalon } from './installed-talon.ts';
import { newcomer } from './newcomer.ts';
import { OFFICE_COMMANDS } from './office-commands.ts';

const held = heldBy(t);
const dir = await temporaryDir(held);
const installed = await installPackage(dir);
const { root, binDir } = installed;
const policies = await writeFolder(join(dir, 'policies'), { 'batches.yaml': 'undoWindow: 0s' });
const cwd = join(dir, 'office');
await mkdir(cwd);
const demoDir = await shareCache(join(dir, 'demo'));

await t.test('every import leads to something that is installed', async (t) => {
  t.notOk(findsPackage('typescript', join(root, 'package.json')), 'a devDependency is not');
  const { broken, lazy } = followImports(root);
  t.same(broken, []);
  t.match(lazy.join('\n'), /bucket-blobs\.js$/m, 'the search sees dynamic imports');
  const script = 'for (const name of process.argv.slice(1)) await import(name)';
  const loading = execa(process.execPath, ['--input-type=module', '--eval', script, ...lazy], {
    cwd: root,
    extendEnv: false,
  });
  await t.resolves(loading, 'and each lazy module loads');
});

const demo = spawnDemo(held, demoDir, ['--unpaced', '--policies', policies], {
  talon: [process.execPath, join(binDir, 'talon')],
  cwd,
});
// A test of its own, since tap ends the file when it waits between two tests.
const starting = demo.ready();
await t.test('the demo starts', (t) => t.resolves(starting));
const { publicUrl, apiKey, simulatorUrl, pids } = await starting;
const api = createApi(publicUrl, apiKey);
const talon = installedTalon(installed, cwd, { TALON_URL: publicUrl, TALON_API_KEY: apiKey });

await t.test('a newcomer goes from the invitation to a saved file, once', (t) =>
  newcomer(t, simulatorUrl, api),
);

await t.test('a document goes from `talon send` to the client, once', async (t) => {
  const bytes = randomBytes(200_000);
  await writeFolder(cwd, { 'act.pdf': bytes });
  const chat = createChat(simulatorUrl, 42);
  await chat.send(`/start ${(await talon.json('invite', 'sample-bakery')).code}`);
  const [{ id }] = (await talon.json('send', 'sample-bakery', 'act.pdf')).documents;
  const { url } = await tapForLink(chat, `doc:${id}`);
  t.match(await page(url), { status: 200, text: 'act.pdf' });
  t.equal(sha256(await download(url)), sha256(bytes));
  const sent = async () => (await api.get(`/journal?document=${id}&type=sent`)).body.events[0];
  await waitFor(sent, 'the journal');
  t.equal((await postClaim(url)).status, 410);
  t.match(await talon.run('journal', '--document', id), 'sent');
  t.match(await talon.run('document links', id), 'spent');
});

await t.test('the commands work', async (t) => {
  // Together, since a backup, an alert and a release are mostly waiting.
  t.jobs = Object.keys(OFFICE_COMMANDS).length;
  for (const [subject, check] of Object.entries(OFFICE_COMMANDS)) {
    t.test(subject, (t) => check(t, { talon, cwd, api, simulatorUrl }));
  }
});

await t.test("the host's commands load, and say that this is no host", async (t) => {
  const { stackConfig } = hostPaths(root);
  if (existsSync(stackConfig)) {
    throw new Error(
      `${stackConfig} exists, so rotate would change a real appliance. Test elsewhere.`,
    );
  }
  const noHost = { exitCode: 1, stderr: 'on the host where ./bootstrap.sh has run' };
  t.match(await talon.attempt('rotate', 'passwords'), noHost);
  t.match(await talon.attempt('reseal'), { exitCode: 1, stderr: /add --yes/ });
  t.match(await talon.attempt('kit'), noHost);
  t.match(await talon.attempt('upgrade'), noHost);
  const noDocker = { exitCode: 1, stderr: 'There is no docker command here' };
  t.match(await talon.attempt('restore', '--yes'), noDocker);
  t.match(await talon.attempt('move-documents'), noDocker);
});

await t.test('no command is left out', async (t) => {
  t.same(talon.notRun(), ['demo'], 'add a new command to office-commands.ts');
});

/** Those in its subfolders too, which are served beside the others. */
const filesIn = async (folder: string) =>
  (await readdir(packagePath(folder), { recursive: true, withFileTypes: true })).filter((entry) =>
    entry.isFile(),
  );

await t.test('each asset of the console and of the chat is served', async (t) => {
  async function serves(folder: string, urlOf: (name: string) => string) {
    for (const { name, parentPath } of await filesIn(folder)) {
      const { text } = await page(urlOf(name));
      t.ok(text === (await readFile(join(parentPath, name), 'utf8')), `${folder}/${name}`);
    }
  }
  const { text } = await page(`${publicUrl}/console/sign-in/unknown`);
  const [, assets] = /href="([^"]+)\/console\.css"/.exec(text)!;
  await serves('services/office/console/assets', (name) => `${publicUrl}${assets}/${name}`);
  await serves('services/simulator/assets', (name) =>
    name === 'index.html' ? `${simulatorUrl}/` : `${simulatorUrl}/assets/${name}`,
  );
});

await t.test("every module that the console's scripts import is served", async (t) => {
  const { text } = await page(`${publicUrl}/console/sign-in/unknown`);
  const [, assets] = /href="([^"]+)\/console\.css"/.exec(text)!;
  const names = (await filesIn('services/office/console/assets')).map(({ name }) => name);
  const urls = new Set(names.map((name) => `${publicUrl}${assets}/${name}`));
  for (const url of urls) {
    const script = await page(url);
    t.equal(script.status, 200, url);
    for (const [, path] of script.text.matchAll(/ from '(.+)';$/gm)) {
      urls.add(new URL(path, url).href);
    }
  }
  t.ok(urls.size > names.length, 'some of them lie outside that folder');
});

// A missing migration, policy or rule file need not stop a start.
await t.test('the files that are read from a folder are all there', async (t) => {
  const list = async (folder: string) => (await readdir(folder, { recursive: true })).sort();
  for (const folder of ['policies', 'rules', 'services/migrations']) {
    t.same(await list(join(root, folder)), await list(packagePath(folder)), folder);
  }
});

await t.test('no process has died, and the demo ends cleanly', async (t) => {
  t.same((await demo.read()).pids, pids);
  demo.kill('SIGTERM');
  const { exitCode, all } = await demo.ended;
  t.equal(exitCode, 0);
  t.notMatch(all, 'self-signed', 'without TLS it warned of no certificate');
});
