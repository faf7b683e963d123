import { existsSync } from 'node:fs';
import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { mock } from 'node:test';
import t from 'tap';
import { ensureFile } from '../../infra/host/files.ts';
import { readKit } from '../../infra/host/kit-format.ts';
import { rotate } from '../../infra/host/rotate.ts';
import { journalKeyOf, withMissingSecrets } from '../../infra/stack/secrets.ts';
import { ALERT_BOT, BOT, startSimulator } from '../simulator/start-simulator.ts';
import { makeCertificate } from '../support/certificates.ts';
import { diagnosisSteps } from './diagnosis.ts';
import { fakeHost, settingsFor } from './fake-host.ts';
import { safeguardSteps } from './safeguards.ts';

t.setTimeout(300_000);
const simulator = await startSimulator(t);
const settings = settingsFor(simulator);
const failure = (work) =>
  work.then(
    () => 'no failure',
    ({ message }) => message,
  );

async function installed(t, more = {}) {
  const machine = await fakeHost(t);
  await machine.run({ ...settings, ...more });
  return machine;
}

await t.test('every fault is reported at once, before anything changes', async (t) => {
  const { host, world, root, run } = await fakeHost(t);
  await writeFile(join(root, 'etc/os-release'), 'ID=ubuntu\nVERSION_ID="22.04"\n');
  host.isRoot = false;
  world.setMemory(960);
  world.freeBytes = 2e9;
  world.listeners[80] = 'LISTEN 0 511 *:80 *:* users:(("apache2",pid=2,fd=4))';
  world.containers = 'shop 0.0.0.0:443->443/tcp';
  world.records = { A: ['192.0.2.10', '198.51.100.7'], AAAA: ['2001:db8::1'] };
  const told = await failure(
    run({
      ...settings,
      officeName: undefined,
      timeZone: 'Moscow',
      botToken: '1002:revoked',
      redisUrl: 'rediss://bot:hush@redis.example.com:6380',
      ytDlpVersion: '2026.12.12',
      images: '{"base":"mirror.example.com/talon-base"}',
    }),
  );
  for (const fault of [
    /needs root/,
    /ubuntu 22\.04; expected/,
    /960 MiB/,
    /2\.0 GB free/,
    /80 is taken by apache2/,
    /docker stop shop/,
    /points to 198\.51\.100\.7; expected 192\.0\.2\.10/,
    /AAAA/,
    /officeName: missing\. Give it with --office-name <value> or TALON_OFFICE_NAME/,
    /timeZone: expected/,
    /botToken: Telegram refuses/,
    /alertBotToken: it is the clients' bot again/,
    /redisWorkerUrl: not set, though redisUrl is.*--redis-worker-url-file/,
    /ytDlpVersion: has no effect.*Leave it out/,
  ]) {
    t.match(told, fault);
  }
  t.notMatch(told, 'revoked', 'no token is quoted');
  t.same(
    world.commands.filter((line) => !/^(ss|docker ps|docker volume inspect)/.test(line)),
    [],
  );
  t.notOk(existsSync(join(root, 'etc/talon')));
});

await t.test(
  'a first run ends with an invitation, a key and the kit; a second changes nothing',
  async (t) => {
    const { world, paths, root, run, secrets } = await fakeHost(t);
    const { said } = await run(settings);
    t.match(
      said,
      new RegExp(`t\\.me/[^]*${world.apiKey}[^]*scp root@docs.example.com:${paths.kit}`),
    );
    t.equal(world.config['talon:botUsername'].value, BOT.username);
    t.same(Object.keys((await readKit(paths.kit)).secrets), [
      'alertBotToken',
      'botToken',
      'secrets',
    ]);
    for (const file of [paths.kit, paths.passphrase, paths.apiKey, paths.stackConfig]) {
      t.equal((await stat(file)).mode & 0o777, 0o600);
    }
    const hidden = [BOT.token, ALERT_BOT.token, secrets().documentKey];
    t.notOk(hidden.some((secret) => `${world.commands}${said}`.includes(secret)));

    const again = await run();
    t.same(again.changes, []);
    t.notMatch(again.said, /t\.me|key-|scp/);
    t.equal(
      await readFile(join(root, 'etc/fstab'), 'utf8'),
      '/var/talon.swap none swap sw,nofail 0 0\n',
    );
  },
);

await t.test('a first run that is killed at any step finishes on the next', async (t) => {
  const steps = [
    'mkswap',
    'swapon',
    'enable',
    'set botToken',
    'set secrets',
    'pulumi up',
    'first-key',
    'invite',
  ];
  for (const step of steps) {
    const { world, run, secrets } = await fakeHost(t);
    world.killedAt = (line) => line.includes(step);
    t.equal(await failure(run(settings)), 'killed', step);
    const [before, key] = [world.changes, world.config['talon:secrets'] && secrets().documentKey];
    world.killedAt = () => false;
    const { changes, said } = await run(settings);
    const once = ['swapon', 'ufw enable', 'set secrets', 'api key', 'invitation'];
    t.same(
      [...before, ...changes].filter((change) => once.includes(change)),
      once,
    );
    t.match(said, /t\.me[^]*key-[^]*scp/);
    if (key) t.equal(secrets().documentKey, key);
  }
});

await t.test(
  "a killed Pulumi's lock and stray container are cleared, a live one's are not",
  async (t) => {
    const { world, paths, root, run } = await installed(t);
    await ensureFile(
      join(paths.backend, '.pulumi/locks/organization/talon/production/a.json'),
      '{"pid":7}',
    );
    await ensureFile(join(root, 'proc/7/stat'), '7 (pulumi) S 1\n');
    const creating = (type, name) => ({ type: 'creating', resource: { type, inputs: { name } } });
    world.checkpoint = {
      pending_operations: [
        creating('docker:index/container:Container', 'talon-bot'),
        creating('docker:index/volume:Volume', 'talon-documents'),
      ],
    };
    t.match(await failure(run()), /already running/);
    await rm(join(root, 'proc/7'), { recursive: true });
    t.same((await run()).changes, ['cancel', 'docker rm --force talon-bot', 'refresh']);
  },
);

await t.test(
  'it asks for what is missing, and takes only the chat that brings its code',
  async (t) => {
    const { host, world, run } = await fakeHost(t);
    const { telegramApiRoot, alertChatId, ...rest } = settings;
    const answers = Object.values(rest);
    const unechoed: string[] = [];
    host.ask = async ({ secret, fault }) => {
      t.type(await fault(''), 'string');
      const answer = answers.shift()!;
      if (secret) unechoed.push(answer);
      t.equal(await fault(` ${answer} `), undefined);
      return ` ${answer} `;
    };
    await simulator.post('/alerts/users/66/messages', { text: '/start' });
    host.say = (...lines) => {
      const code = /startgroup=(\w+)/.exec(lines.join())?.[1];
      const message = {
        text: `/start@${ALERT_BOT.username} ${code}`,
        chat: { id: Number(alertChatId) },
      };
      if (code) void simulator.post('/alerts/users/5/messages', message);
    };
    await run({ telegramApiRoot });
    t.same(unechoed, [BOT.token, ALERT_BOT.token]);
    for (const [key, value] of Object.entries(settings))
      t.equal(world.config[`talon:${key}`].value, value);
  },
);

await t.test(
  'an upgrade adds missing secrets, keeps the rest, and announces the new kit',
  async (t) => {
    const { world, run, secrets, paths } = await installed(t);
    const { resticPassword, journalKey, ...older } = secrets();
    delete older.postgresPasswords.talon_office;
    world.config['talon:secrets'].value = JSON.stringify(older);
    t.match((await run()).said, /kit has changed/);
    t.has(secrets(), older);
    t.match(secrets(), {
      resticPassword: /^\w{32}$/,
      postgresPasswords: { talon_office: /^\w{32}$/ },
    });
    t.not(secrets().resticPassword, resticPassword);
    t.match(secrets().journalKey, new RegExp(`^(?!${journalKey})[0-9a-f]{64}$`));
    const upgraded = { ...older, resticPassword };
    t.equal(
      withMissingSecrets(upgraded).journalKey,
      journalKeyOf(upgraded),
      'a derived key is kept',
    );

    await writeFile(join(paths.policies, 'links.yaml'), 'ttl: 2h\n');
    t.match((await run()).said, /kit has changed/, 'and so after a policy edit');
    world.apiKey = undefined;
    t.same((await run()).changes, ['api key'], "the host's revoked key is replaced");
    const moved = await run({ domain: 'files.example.com' });
    t.same(moved.changes, ['set domain'], 'a deploy does not set the webhook');
    t.match(moved.said, 'talon webhook set');
  },
);

await t.test('data never gets a new document key, and the kit brings back its own', async (t) => {
  const old = await installed(t);
  const { world, run, secrets } = await fakeHost(t);
  world.volumes = new Set(['talon-documents', 'talon-backups']);
  world.inUse = true;
  // Enough for an upgrade, and too little for a first install.
  world.freeBytes = 4e9;
  t.match(await failure(run(settings)), /no document key[^]*--restore/);
  t.same(world.config, {});
  const { changes, said } = await run({}, { restore: old.paths.kit });
  t.same(secrets(), old.secrets());
  t.notOk(changes.includes('restore'), 'live data is not replaced by a backup');
  t.match(said, /left as it is/);
});

await t.test('a kit whose own certificate has expired is restored with --acme', async (t) => {
  const { certificate, key } = await makeCertificate('DNS:docs.example.com');
  const old = await installed(t, { certificate, certificateKey: key });
  mock.timers.enable({ apis: ['Date'], now: Date.now() + 31 * 86_400_000 });
  t.teardown(() => mock.timers.reset());
  const { world, run } = await fakeHost(t);
  world.volumes.add('talon-backups');
  t.match(await failure(run({}, { restore: old.paths.kit })), /add --acme[^]*it expired/);
  t.ok((await run({}, { restore: old.paths.kit, acme: true })).changes.includes('restore'));
  t.notMatch(Object.keys(world.config).join(), 'certificate');
});

await t.test('--restore deploys from the kit and restores once', async (t) => {
  const old = await installed(t, { hostCpus: '16' });
  await writeFile(join(old.paths.policies, 'links.yaml'), 'ttl: 2h\r\n');
  await old.run();
  const { world, run, secrets, paths, root } = await fakeHost(t);
  const options = { restore: old.paths.kit, snapshot: 'abc', backups: join(root, 'copy') };
  t.match(await failure(run({}, { restore: old.paths.kit })), /add --backups/);
  t.match(await failure(run({}, options)), /is no repository/);
  await ensureFile(join(options.backups, 'config'), '');
  await ensureFile(join(options.backups, 'snapshots/abc'), '');

  world.killedAt = (line) => line.includes('restore/main');
  t.equal(await failure(run({}, options)), 'killed');
  world.killedAt = () => false;
  t.same((await run()).changes, ['restore --snapshot=abc', 'api key']);
  t.same(secrets(), old.secrets());
  t.equal(await readFile(join(paths.policies, 'links.yaml'), 'utf8'), 'ttl: 2h\r\n');
  t.equal(world.config['talon:hostCpus'], undefined, "the old host's size stays behind");
  t.notMatch((await run({}, options)).changes.join(), 'restore');

  const other = await installed(t);
  t.match(await failure(other.run({}, options)), /other keys than the kit/);
});

await t.test('a rotation changes its one secret, and survives an interruption', async (t) => {
  const { host, world, run, secrets, paths } = await installed(t);
  const first = secrets();
  await rotate(host, 'document-key', {});
  const { documentKey } = secrets();
  t.same(secrets(), { ...first, documentKey, retiredDocumentKeys: [first.documentKey] });
  t.not(documentKey, first.documentKey);
  t.match(await readFile(paths.kit, 'utf8'), documentKey);
  await rotate(host, 'journal-key', {});
  t.not(secrets().journalKey, first.journalKey);
  t.match(await readFile(paths.kit, 'utf8'), secrets().journalKey);

  world.killedAt = (line) => line.startsWith('pulumi up');
  t.equal(await failure(rotate(host, 'webhook-secret', {})), 'killed');
  world.killedAt = () => false;
  t.same((await run()).changes, ['webhook']);
  t.not(secrets().webhookSecret, first.webhookSecret);

  for (const step of ['set secrets', 'psql', 'pulumi up']) {
    world.killedAt = (line) => line.includes(step);
    t.equal(await failure(rotate(host, 'passwords', {})), 'killed');
    world.killedAt = () => false;
    await run();
    t.equal(world.ownerPassword, secrets().postgresPasswords.talon, `killed at ${step}`);
  }
  t.not(world.ownerPassword, first.postgresPasswords.talon);
  t.notMatch(world.commands.join(), world.ownerPassword);
  t.equal(secrets().resticPassword, first.resticPassword);

  const withToken = (token) => failure(rotate(host, 'bot-token', { TALON_BOT_TOKEN: token }));
  t.match(await withToken('1001:wrong'), /Telegram refuses/);
  t.match(await withToken(ALERT_BOT.token), /another bot's token/);
  world.config['talon:botToken'].value = '1001:revoked';
  world.changes = [];
  await withToken(BOT.token);
  t.same(world.changes, ['set botToken', 'webhook']);
});

await safeguardSteps(t, settings);
await diagnosisSteps(t);
