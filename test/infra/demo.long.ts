import { once } from 'node:events';
import { existsSync, globSync } from 'node:fs';
import { cp, mkdir, readFile, rename, stat } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setDefaultCACertificates } from 'node:tls';
import { execa } from 'execa';
import t from 'tap';
import { packagePath } from '../../services/platform/package-path.ts';
import { createApi } from '../support/api.ts';
import { createChat } from '../support/chat.ts';
import { CACHE_DIR, shareCache } from '../support/compile-cache.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { writePolicies } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { spawnDemo } from './demo-process.ts';
import { processesOf } from './processes.ts';

const NAMES = [
  'alertmanager',
  'bot',
  'egress',
  'inbox',
  'issuer',
  'keeper',
  'nginx',
  'office',
  'postgres',
  'prometheus',
  'redis',
  'simulator',
  'watchdog',
  'worker',
  'worker-2',
  'worker-3',
];
const isRoot = process.getuid!() === 0;

const held = heldBy(t);
// Below a folder that only its owner may enter, and too long a path for a Unix socket.
const dir = join(await temporaryDir(held), `папка with "spaces" & $igns ${'x'.repeat(100)}`);
await shareCache(dir);

const documentsOf = async (stack) =>
  (await createApi(stack.publicUrl, stack.apiKey).get('/documents')).body.documents;

await t.test('the first start', async (t) => {
  const demo = spawnDemo(held, dir);
  const stack = await demo.ready();
  const api = createApi(stack.publicUrl, stack.apiKey);

  await t.test('tells its owner alone how to reach every part', async (t) => {
    t.equal((await stat(demo.stackFile)).mode & 0o777, 0o600);
    t.same(Object.keys(stack.pids).sort(), NAMES);
    t.equal((await fetch(stack.sampleVideoUrl)).headers.get('content-type'), 'video/mp4');
    t.equal(stack.logsDir, join(dir, 'logs'));
    t.match(stack.postgresUrl, /^postgresql:\/\/talon:\w+@127\.0\.0\.1:\d+\/talon$/);
    const redis = (...args) => execa('redis-cli', ['--no-auth-warning', ...args]);
    const policy = await redis('-u', stack.redisUrl, 'config', 'get', 'maxmemory-policy');
    t.match(policy.stdout, 'noeviction');
    t.match((await redis('-p', new URL(stack.redisUrl).port, 'ping')).stdout, 'NOAUTH');
  });

  await t.test('has samples that an invited account finds through the webhook', async (t) => {
    const { body } = await api.post('/clients/sample-romashka/invitations');
    const chat = createChat(stack.simulatorUrl, 42);
    await chat.send(`/start ${body.code}`);
    await chat.send('/documents');
    t.match(JSON.stringify((await chat.messages()).at(-1)), 'Счёт №7.pdf');
  });

  await t.test('gives a shell a working talon command', async (t) => {
    const script = '. "$0/talon.sh" && talon send sample-bakery "$1"';
    await execa('sh', ['-c', script, dir, packagePath('LICENSE')]);
    t.equal((await documentsOf(stack))[0].name, 'LICENSE');
  });

  await t.test("runs neither the databases nor nginx's workers as root", async (t) => {
    const servers = processesOf(dir).filter(
      ({ name, pid }) => /^(postgres|redis-server|nginx)$/.test(name) && pid !== stack.pids.nginx,
    );
    t.same([...new Set(servers.map(({ name }) => name))].sort(), [
      'nginx',
      'postgres',
      'redis-server',
    ]);
    t.same(
      servers.filter(({ uid }) => uid === 0),
      [],
    );
  });

  await t.test('refuses a second demo in its folder, and goes on', async (t) => {
    t.match(await spawnDemo(held, dir).ended, { exitCode: 1, stderr: /Another demo is running/ });
    t.same(await demo.read(), stack);
  });

  await t.test('brings back whatever is killed, and keeps pids current', async (t) => {
    for (const pid of Object.values(stack.pids)) process.kill(pid as number, 'SIGKILL');
    await waitFor(
      async () => {
        const { pids } = await demo.read();
        const running = processesOf(dir).map(({ pid }) => pid);
        const isBack = (name) => pids[name] !== stack.pids[name] && running.includes(pids[name]);
        return NAMES.every(isBack) && (await api.get('/clients')).status === 200;
      },
      'every process to be back',
      120_000,
    );
    const { pids } = await demo.read();
    const nginx = processesOf(dir).filter(({ name }) => name === 'nginx');
    t.ok(nginx.every(({ pid, parent }) => pid === pids.nginx || parent === pids.nginx));
  });

  const documents = await documentsOf(stack);
  demo.kill('SIGTERM');
  const { exitCode, all } = await demo.ended;
  t.equal(exitCode, 0, 'SIGTERM is a clean end');
  t.same(processesOf(dir), [], 'and leaves nothing running');
  t.notOk(existsSync(demo.stackFile));
  t.match(all, stack.simulatorUrl, 'it said where to click');
  t.notMatch(all, stack.apiKey, 'and printed no key');

  await t.test('is continued by the next, which leaves no orphan when killed', async (t) => {
    const next = spawnDemo(held, dir, ['--issuers', '2']);
    const again = await next.ready();
    t.equal(again.apiKey, stack.apiKey);
    t.same(await documentsOf(again), documents, 'the same documents, seeded once');
    t.ok(again.pids['issuer-2']);
    next.kill('SIGKILL');
    await waitFor(() => processesOf(dir).length === 0, 'the orphans to end');
  });
});

await t.test('lost keys are never replaced while there is data', async (t) => {
  const secrets = join(dir, 'state/secrets.json');
  await rename(secrets, `${secrets}.away`);
  t.match(await spawnDemo(held, dir).ended, { exitCode: 1, stderr: /secrets.json is missing/ });
  t.notOk(existsSync(secrets));
});

await t.test('bad policies stop the start, each named by file and key', async (t) => {
  const parent = await temporaryDir(held);
  const policies = await writePolicies(join(parent, 'own'), {
    links: { ttl: 'soon', retrycap: 1 },
    documents: { maxSize: 5 },
  });
  const { exitCode, stderr } = await spawnDemo(held, join(parent, 'demo'), ['--policies', policies])
    .ended;
  t.equal(exitCode, 1);
  for (const fault of ['links.yaml: ttl', 'links.yaml: retrycap', 'documents.yaml: maxSize']) {
    t.match(stderr, fault);
  }
  t.notOk(existsSync(join(parent, 'demo')), 'and nothing is made');
});

await t.test('a busy port is refused by number', async (t) => {
  const busy = held.use(createServer().listen(0, '127.0.0.1'));
  await once(busy, 'listening');
  const { port } = busy.address() as AddressInfo;
  const demo = spawnDemo(held, await temporaryDir(held), ['--port', String(port)]);
  t.match(await demo.ended, { exitCode: 1, stderr: `Port ${port} is in use` });
});

await t.test('a plain user can run it', async (t) => {
  const home = await temporaryDir(held);
  const [checkout, dir] = [join(home, 'checkout'), join(home, 'demo')];
  await mkdir(checkout);
  // The first start has checked these rules already.
  for (const mark of globSync('passed-*', { cwd: CACHE_DIR })) {
    await cp(join(CACHE_DIR, mark), join(dir, 'state/compile-cache', mark));
  }
  // Root's checkout may be closed to others, so a private mount shows it to `nobody`.
  const asNobody = `chown -R nobody "$0" && mount --bind -o ro "$1" "$0/checkout" && shift &&
    exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"`;
  const talon = ['node_modules/.bin/node', 'services/cli/main.ts'].map((f) => join(checkout, f));
  const asPlainUser = isRoot
    ? { cwd: '/', talon: ['unshare', '-m', 'sh', '-c', asNobody, home, packagePath(), ...talon] }
    : {};

  await t.test('Ctrl-C during a start leaves nothing running', async (t) => {
    const demo = spawnDemo(held, dir, [], asPlainUser);
    const cluster = join(dir, 'state/postgres/cluster');
    await waitFor(() => existsSync(`${cluster}.new`) || existsSync(cluster), 'initdb', 120_000);
    demo.kill('SIGINT');
    t.equal((await demo.ended).exitCode, 0);
    t.same(processesOf(dir), []);
  });

  await t.test('and no half state: the next start works, with TLS and policies', async (t) => {
    const policies = await writePolicies(join(home, 'own'), { documents: { maxSize: '1MB' } });
    const demo = spawnDemo(held, dir, ['--tls', '--policies', policies], asPlainUser);
    const stack = await demo.ready();
    t.match(stack.publicUrl, /^https:/);
    setDefaultCACertificates([await readFile(stack.certificateFile, 'utf8')]);
    t.equal((await documentsOf(stack)).length, 6, 'all samples but the large one');
    t.ok(processesOf(dir).length > NAMES.length);
    t.ok(processesOf(dir).every(({ uid }) => uid !== 0));
    demo.kill('SIGINT');
    t.equal((await demo.ended).exitCode, 0);
    t.same(processesOf(dir), []);
  });
});
