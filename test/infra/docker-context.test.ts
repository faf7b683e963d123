import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { stageContext } from '../../infra/docker/stage-context.ts';
import { temporaryDir } from '../support/lifetime.ts';

t.setTimeout(300_000);
const held = new AsyncDisposableStack();
t.teardown(() => held.disposeAsync());

// Outside the checkout, so that Node cannot find a package that the image lacks.
const context = join(await temporaryDir(held), 'context');
const umask = process.umask(0o077);
await stageContext(context, {
  owners: new Map([
    ['postgres', { user: 999, groupWrites: false }],
    ['spool-worker', { user: 10_001, groupWrites: true }],
  ]),
});
process.umask(umask);
const files = await readdir(context, { recursive: true });

t.test('the image holds the services, and nothing of development', async (t) => {
  t.ok(files.includes('app/services/migrations/0001-roles.sql'));
  const unwanted =
    /^app\/.*\b(simulator|infra|policies)\b|^node_modules\/(@pulumi|tap|typescript)$/;
  t.strictSame(
    files.filter((file) => unwanted.test(file)),
    [],
  );
});

t.test("its user can read it, whatever the operator's umask", async (t) => {
  t.equal((await stat(join(context, 'app/dist/services'))).mode & 0o777, 0o755);
  t.equal((await stat(join(context, 'app/package.json'))).mode & 0o777, 0o644);
});

t.test("a mount point has its volume's owner and mode", async (t) => {
  const dockerfile = await readFile(join(context, 'Dockerfile'), 'utf8');
  for (const [user, volume, mode] of [
    [999, 'postgres', 0o755],
    [10_001, 'spool-worker', 0o775],
  ] as const) {
    t.equal((await stat(join(context, `volumes/${user}/${volume}`))).mode & 0o777, mode);
    t.match(dockerfile, `\nCOPY --chown=${user}:${user} volumes/${user}/ /var/lib/talon/\n`);
  }
});

t.test('the minified modules that the console lends to browsers import one another', async (t) => {
  const script = `
    const { loadAssets } = await import('./app/dist/services/office/console/assets.js');
    console.log(String(loadAssets().open('upload-files.js')));`;
  const { stdout } = await execa(process.execPath, ['--input-type=module'], {
    cwd: context,
    input: script,
  });
  t.match(stdout, "}from './in-parallel.js';");
});

t.test('each service finds all its modules there', async (t) => {
  for (const service of ['migrator', 'issuer', 'bot', 'office', 'inbox', 'keeper']) {
    const { all } = await execa(process.execPath, [`app/dist/services/${service}/main.js`], {
      cwd: context,
      env: { TALON_SETTINGS: '{}' },
      all: true,
      reject: false,
    });
    t.match(all, 'TALON_SETTINGS has faults', `${service} gets as far as its settings`);
  }
});
