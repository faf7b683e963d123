import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { execa } from 'execa';
import t from 'tap';
import { containerRuns, parseContainers } from '../../infra/docker/container-runs.ts';
import { DEFAULT_IMAGES } from '../../infra/docker/default-images.ts';
import { smallestMtu } from '../../infra/docker/host-mtu.ts';
import { outdatedPins } from '../../infra/docker/outdated-pins.ts';
import { DOCUMENTS_MIB, SYSTEM_MIB } from '../../infra/docker/sizing.ts';
import { SHARED_NODE } from '../../infra/docker/shared-node.ts';
import { volumeOwners } from '../../infra/docker/volumes.ts';
import { makeCertificate } from '../support/certificates.ts';
import { GENERATED, sampleConfig, SETTINGS } from './docker-config.ts';
import { deployOnMocks } from './docker-mocks.ts';

t.setTimeout(300_000);

async function deploy(changes = {}, machine = {}) {
  const run = await deployOnMocks(sampleConfig(changes), machine);
  await run.settled();
  return { ...run, containers: run.containers() };
}

const { declared, containers, outputs } = await deploy();
const services = containers.filter(({ inputs }) => !inputs.attach);
const names = (resources) => resources.map(({ name }) => name).sort();
const ofKind = (wanted, all = declared) => all.filter(({ kind }) => kind === wanted);
const nameOf = (urn) => urn.split('::').at(-1);
const WORKERS = ['worker', 'worker-2', 'worker-3'];
const on = (network) =>
  names(containers.filter((c) => c.inputs.networksAdvanced?.some((n) => n.name === network)));

async function changedBy(changes, machine = {}) {
  const next = await deploy(changes, machine);
  const before = new Map(declared.map(({ name, inputs }) => [name, inputs]));
  return names(
    next.declared.filter(({ name, inputs }) => !isDeepStrictEqual(before.get(name), inputs)),
  );
}

t.test('every container is confined', async (t) => {
  for (const name of 'nginx postgres redis prometheus alertmanager issuer bot office keeper'.split(
    ' ',
  )) {
    t.ok(names(services).includes(name), `${name} runs`);
  }
  for (const { name, inputs, options } of containers) {
    t.match(inputs.user, /^[1-9]\d*:[1-9]\d*$/, `${name} is not root`);
    t.strictSame(inputs.capabilities, { drops: ['ALL'] });
    t.strictSame(inputs.securityOpts, ['no-new-privileges:true']);
    t.notOk(inputs.privileged || inputs.pidMode || inputs.networkMode === 'host');
    t.ok(inputs.networksAdvanced?.length || inputs.networkMode === 'none');
    t.equal(inputs.readOnly === true, inputs.uploads === undefined, `${name}: read-only root`);
    t.ok(inputs.volumes.every(({ volumeName, hostPath }) => volumeName && !hostPath));
    t.match(inputs, {
      name: `talon-${name}`,
      image: /^sha256:/,
      init: true,
      logOpts: { 'max-size': /^\d+m$/, 'max-file': /^\d+$/ },
      ulimits: [{ name: 'nofile' }],
    });
    t.ok(inputs.memory >= 64 && inputs.memorySwap >= inputs.memory);
    t.ok(inputs.destroyGraceSeconds > 0 && inputs.stopTimeout === inputs.destroyGraceSeconds);
    t.ok(options.deletebeforereplace);
    t.match(options.replaceonchangesList, ['healthcheck', 'tmpfs', 'init']);
  }
  for (const { name, inputs } of services) {
    t.match(inputs, { restart: 'unless-stopped', wait: true, healthcheck: { tests: ['CMD'] } });
    t.notMatch(
      inputs.healthcheck.tests.join(' '),
      /\bnode\b/,
      `${name} is checked without starting Node`,
    );
  }
});

t.test('only nginx is published, on 80 and 443 over IPv4', async (t) => {
  const published = containers.flatMap(({ name, inputs }) =>
    (inputs.ports ?? []).map(({ ip, external }) => `${name} ${ip}:${external}`),
  );
  t.strictSame(published, ['nginx 0.0.0.0:80', 'nginx 0.0.0.0:443']);
});

t.test('databases and monitoring are on networks that lead nowhere', async (t) => {
  const [sealed, routed] = [true, undefined].map((internal) =>
    ofKind('Network').filter(({ inputs }) => inputs.internal === internal),
  );
  t.strictSame(names(routed), ['outward-network', 'public-network']);
  t.strictSame(names(sealed), [
    'monitoring-network',
    'postgres-network',
    'redis-network',
    'workers-network',
  ]);
  for (const { inputs } of sealed) {
    t.equal(inputs.options['com.docker.network.bridge.inhibit_ipv4'], 'true');
  }
  t.strictSame(on('talon-public'), ['nginx']);
  t.strictSame(on('talon-outward'), ['alertmanager', 'bot', 'egress', 'keeper', 'watchdog']);
  t.strictSame(on('talon-postgres'), [
    'bot',
    'inbox',
    'issuer',
    'keeper',
    'migrator',
    'office',
    'postgres',
    'watchdog',
  ]);
});

t.test('a worker has no way but to Redis and the guard, and no file but the spools', async (t) => {
  t.strictSame(on('talon-workers'), ['egress', 'redis', ...WORKERS]);
  for (const { inputs } of containers.filter(({ name }) => WORKERS.includes(name))) {
    t.strictSame(inputs.networksAdvanced, [{ name: 'talon-workers' }]);
    t.strictSame(inputs.dns, ['127.0.0.1']);
    t.strictSame(
      inputs.volumes.map(({ volumeName }) => volumeName),
      ['talon-spool', ...WORKERS.map((name) => `talon-spool-${name}`), 'talon-node'],
    );
    t.ok(inputs.cpuShares < 1_024);
  }
  const { envs, volumes } = containers.find(({ name }) => name === 'egress').inputs;
  const settings = JSON.parse(/^TALON_SETTINGS=(.*)/m.exec(envs.join('\n'))[1]);
  t.equal(settings.listen.host, 'talon-egress.talon-workers', 'the proxy is on that network alone');
  t.strictSame(settings.appliance, { domain: SETTINGS.domain, addresses: ['11.0.0.10'] });
  t.strictSame(settings.exceptions, []);
  t.strictSame(
    volumes.map(({ volumeName }) => volumeName),
    ['talon-node'],
  );
});

t.test('every service runs the one copy of Node, and none can change it', async (t) => {
  const users = containers.filter(({ inputs }) => inputs.entrypoints?.[0] === SHARED_NODE);
  t.has(
    users.map(({ name }) => name).filter((name) => /^(bot|keeper)$/.test(name)),
    { length: 2 },
  );
  const writers = containers.filter(({ inputs }) =>
    inputs.volumes.some(({ volumeName, readOnly }) => volumeName === 'talon-node' && !readOnly),
  );
  t.strictSame(
    writers.map(({ name }) => name),
    ['volumes'],
  );
});

t.test(
  'a worker has a user and a spool of its own, where only the bot writes besides',
  async (t) => {
    const writersOf = (volume) =>
      names(
        services.filter(({ inputs }) =>
          inputs.volumes.some(({ volumeName, readOnly }) => volumeName === volume && !readOnly),
        ),
      );
    t.strictSame(writersOf('talon-spool'), ['bot']);
    for (const worker of WORKERS) {
      t.strictSame(writersOf(`talon-spool-${worker}`), ['bot', worker]);
      const { user } = containers.find(({ name }) => name === worker).inputs;
      const [uid, gid] = user.split(':');
      const having = (test) => names(containers.filter(({ inputs }) => test(inputs)));
      t.strictSame(
        having(({ user }) => user.startsWith(`${uid}:`) || user.endsWith(`:${gid}`)),
        [worker],
      );
      t.strictSame(
        having(({ groupAdds }) => groupAdds?.includes(gid)),
        ['bot'],
      );
    }
  },
);

t.test('those who use the store run as the user who owns its files', async (t) => {
  const users = services
    .filter(({ inputs }) => inputs.volumes.some((v) => v.volumeName === 'talon-documents'))
    .map(({ inputs }) => inputs.user);
  t.strictSame([...new Set(users)], ['1000:1000'], 'a deploy cannot give a filled volume another');
});

t.test("a second user writes to a volume only as one of its owner's group", async (t) => {
  const writer = (user, groups?): any => ({
    user,
    groups,
    mounts: [{ volume: 'spool', writable: true }],
  });
  const ownerAmong = (...writers) => volumeOwners(writers).get('spool');
  t.strictSame(ownerAmong(writer(1), writer(1)), { user: 1, groupWrites: false });
  t.strictSame(ownerAmong(writer(1, [2]), writer(2)), { user: 2, groupWrites: true });
  t.throws(() => ownerAmong(writer(1, [3]), writer(2)), /Two users write to the volume spool/);
});

t.test('a secret reaches only those who need it, and is never shown', async (t) => {
  const own = await makeCertificate(`DNS:${SETTINGS.domain}`);
  const run = await deploy({
    certificate: own.certificate,
    certificateKey: own.key,
    egressProxy: 'http://talon:the-proxy-password@proxy.example.com:3128',
    ytDlpCookies: '.example.com\tTRUE\t/\tTRUE\t0\tsession\tthe-cookie',
  });
  const { postgresPasswords: passwords } = GENERATED;
  const shown = JSON.stringify([run.declared.map(({ shown }) => shown), run.outputs]);
  for (const [secret, holders] of [
    [SETTINGS.botToken, 'bot watchdog'],
    [SETTINGS.alertBotToken, 'alertmanager'],
    [SETTINGS.heartbeatUrl, 'alertmanager'],
    [own.key.split('\n')[2], 'nginx'],
    ['the-bucket-key', 'keeper'],
    ['the-proxy-password', 'egress'],
    ['the-cookie', WORKERS.join(' ')],
    [GENERATED.resticPassword, 'keeper'],
    [GENERATED.journalKey, 'keeper'],
    [GENERATED.webhookSecret, 'bot'],
    [GENERATED.redisPassword, 'bot redis'],
    [GENERATED.documentKey, 'bot issuer keeper office'],
    [passwords.talon, 'keeper migrator postgres'],
    [passwords.talon_issuer, 'issuer migrator'],
    [passwords.talon_bot, 'bot migrator'],
    [passwords.talon_office, 'migrator office'],
  ]) {
    const found = run.declared.filter(({ inputs }) => JSON.stringify(inputs).includes(secret));
    t.equal(names(found).join(' '), holders);
    t.notOk(shown.includes(secret));
  }
  for (const { options } of containers) {
    t.strictSame(options.additionalsecretoutputsList, ['envs', 'uploads']);
  }
  t.strictSame(outputs, { url: 'https://docs.example.com', bot: 'https://t.me/example_docs_bot' });
});

t.test('volumes keep their names, outlive a destroy, and are handed over first', async (t) => {
  const volumes = ofKind('Volume');
  t.ok(volumes.every(({ options }) => options.retainondelete && !options.protect));
  const mountedBy = (some) =>
    [...new Set(some.flatMap(({ inputs }) => inputs.volumes.map((v) => v.volumeName)))].sort();
  const handover = containers.find(({ name }) => name === 'volumes');
  for (const { name, inputs, options } of containers.filter((each) => each !== handover)) {
    const waits = options.dependenciesList.map(nameOf).includes('volumes');
    t.ok(waits || inputs.volumes.length === 0, name);
  }
  t.strictSame(mountedBy([handover]), mountedBy(containers));
  t.strictSame(volumes.map(({ inputs }) => inputs.name).sort(), mountedBy(containers));
});

t.test('services wait for the migrations, and are not deleted along with them', async (t) => {
  for (const { name, options } of services.filter(({ name }) => name !== 'postgres')) {
    t.ok(options.dependenciesList.map(nameOf).includes('migrator'), name);
    const feeding = options.propertydependenciesMap.flatMap(([, { urnsList }]) => urnsList);
    t.strictSame(
      feeding.filter((urn) => urn.includes('Container')),
      [],
    );
  }
});

t.test('a failed migration fails the deploy with its log, and touches no service', async (t) => {
  const program = join(import.meta.dirname, 'docker-failed-job.ts');
  const { stdout } = await execa(process.execPath, [program], { reject: false });
  const { errors, touched } = JSON.parse(stdout);
  t.ok(touched.includes('migrator'));
  t.strictSame(names(services.filter(({ name }) => touched.includes(name))), ['postgres']);
  t.match(errors, [/talon-migrator failed with exit code 1.*\nfirst line\ncannot migrate\n/]);
});

t.test('a failed job runs again, and a service that is not healthy is replaced', async (t) => {
  const replacedWith = (statuses) => {
    const lines = containers.map(({ name, inputs }) => {
      const usual = inputs.attach ? 'Exited (0) 2 minutes ago' : 'Up 2 hours (healthy)';
      return statuses[name] === 'gone' ? '' : `talon-${name} 1 ${statuses[name] ?? usual}`;
    });
    const runs = async () => containerRuns(parseContainers(lines.join('\n')), 77);
    return changedBy({}, { engine: { runs } });
  };
  const faulty = {
    bot: 'Restarting (1) 3 seconds ago',
    issuer: 'Up 4 minutes (unhealthy)',
    keeper: 'Up 1 second (health: starting)',
    migrator: 'Exited (1) 2 minutes ago',
    nginx: 'gone',
    office: 'Exited (0) 2 minutes ago',
    volumes: 'gone',
  };
  t.strictSame(await replacedWith(faulty), Object.keys(faulty));
});

t.test("the networks that lead out take the host's MTU, under a new name", async (t) => {
  const links = [
    { ifname: 'ens3', mtu: 1_450 },
    { ifname: 'ens4', mtu: 9_000 },
    { ifname: 'wg0', mtu: 1_280 },
  ];
  const mtuBy = (...routes) => smallestMtu(routes, links);
  t.equal(mtuBy({ dev: 'ens3' }), 1_450);
  t.equal(mtuBy({ dev: 'ens4', metrics: [{ mtu: 1_400 }] }), 1_400);
  t.equal(mtuBy({ nexthops: [{ dev: 'ens4' }, { dev: 'ens3' }] }), 1_450);
  t.strictSame([mtuBy({ dev: 'ens4' }), mtuBy()], [1_500, 1_500]);

  const narrow = ofKind('Network', (await deploy({}, { mtu: 1_450 })).declared)
    .filter(({ inputs }) => inputs.options?.['com.docker.network.driver.mtu'] === '1450')
    .map(({ inputs }) => inputs.name);
  t.strictSame(narrow.sort(), ['talon-outward-1450', 'talon-public-1450']);
});

t.test('an upgrade can close the ports, which replaces only nginx', async (t) => {
  const closed = await deploy({}, { upgrade: { isClosed: true } });
  const changed = closed.containers.filter(
    ({ name, inputs }) =>
      !containers.some((c) => c.name === name && isDeepStrictEqual(c.inputs, inputs)),
  );
  t.strictSame(
    changed.map(({ name, inputs }) => [name, inputs.ports]),
    [['nginx', undefined]],
  );
});

t.test('another major version of Postgres is refused, unless the data is outside', async (t) => {
  const engine = { postgresVersions: async () => ({ data: 17, image: 18 }) };
  await t.rejects(deploy({}, { engine }), /from Postgres 17[^]*images.postgres postgres:17/);
  const postgresUrl = 'postgresql://talon:the-password@db.example.com/talon';
  await t.resolves(deploy({ postgresUrl }, { engine }));
});

t.test('a pin that is older than the shipped version is reported', async (t) => {
  const reported = (images, ytDlpVersion?) =>
    outdatedPins({ images: { ...DEFAULT_IMAGES, ...images }, ytDlpVersion }).map(
      (sentence) => sentence.split(' ')[2],
    );
  const old = {
    nginx: 'mirror.example.com:5000/nginx:1.9.15',
    postgres: `postgres:9@sha256:${'7'.repeat(64)}`,
    prometheus: 'prom/prometheus:v2.99.0',
    node: 'node:22-slim',
  };
  t.strictSame(reported(old, '2025.12.31'), [
    ...Object.keys(old).map((name) => `images.${name}`),
    'ytDlpVersion',
  ]);
  const others = {
    nginx: 'nginx:1',
    postgres: `${DEFAULT_IMAGES.postgres}.1`,
    redis: 'mirror.example.com:1/redis',
    node: 'node:100-slim',
    restic: `restic/restic@sha256:${'0'.repeat(64)}`,
  };
  t.strictSame(reported(others, '2099.1.1'), []);
});

t.test('an edit changes only those who read it', async (t) => {
  const withPolicy = async (t, file, text) => {
    const policiesDir = t.testdir();
    await writeFile(join(policiesDir, file), text);
    return changedBy({ policiesDir });
  };
  t.test('links', async (t) =>
    t.strictSame(await withPolicy(t, 'links.yaml', 'ttl: 2h'), ['bot', 'inbox']),
  );
  t.test('documents', async (t) => {
    t.strictSame(await withPolicy(t, 'documents.yaml', 'maxSize: 5MB'), ['bot', 'nginx', 'office']);
  });
  t.test("yt-dlp's version", async (t) => {
    t.strictSame(await changedBy({ ytDlpVersion: '2027.1.1' }), ['base-build']);
    const images = '{"base":"mirror.example.com/talon-base:1"}';
    await t.rejects(deploy({ ytDlpVersion: '2027.1.1', images }), /ytDlpVersion: has no effect/);
  });
  t.test('an image', async (t) => {
    const images = JSON.stringify({ redis: 'mirror.example.com/redis:8' });
    t.strictSame(await changedBy({ images }), ['redis']);
  });
});

t.test('a ready base image skips the only build that needs a network', async (t) => {
  t.strictSame(names(ofKind('Image')), ['application-build', 'base-build', 'keeper-build']);
  const pulled: string[] = [];
  const engine = { imageId: async (name) => (pulled.push(name), name) };
  const run = await deploy({ images: '{"base":"mirror.example.com/talon-base:1"}' }, { engine });
  t.strictSame(names(ofKind('Image', run.declared)), ['application-build', 'keeper-build']);
  t.notOk(pulled.includes(DEFAULT_IMAGES.node));
});

t.test('limits follow the host, and leave a third of a large one free', async (t) => {
  const total = (some) =>
    some.reduce((sum, { inputs }) => sum + (inputs.attach ? 0 : inputs.memory), 0);
  const isMedia = ({ name }) => ['redis', 'egress', ...WORKERS].includes(name);
  const { true: media, false: documents } = Object.groupBy(containers, isMedia);
  t.ok(total(documents) <= 2_048 - SYSTEM_MIB, `${total(documents)} MiB on the smallest host`);
  t.ok(total(media) <= 2_048 - SYSTEM_MIB - DOCUMENTS_MIB, `and ${total(media)} MiB for media`);
  const large = (await deploy({ hostMemoryMiB: '32768', hostCpus: '16' })).containers;
  t.ok(total(large) > 8_192 && total(large) <= 21_845, `${total(large)} MiB on the largest`);
  for (const { inputs } of large) {
    const env = inputs.envs.join('\n');
    if (!['node', SHARED_NODE].includes(inputs.entrypoints?.[0])) continue;
    t.ok(Number(/--max-old-space-size=(\d+)/.exec(env)?.[1]) < inputs.memory, inputs.name);
  }
  for (const stack of [containers, large]) {
    const sumOf = (pattern: RegExp) =>
      stack
        .flatMap(({ inputs }) => [...inputs.envs, ...(inputs.command ?? [])])
        .reduce((sum, text) => sum + Number(pattern.exec(text)?.[1] ?? 0), 0);
    const [pooled, allowed] = [/"poolSize":(\d+)/, /^max_connections=(\d+)/].map(sumOf);
    t.ok(pooled > 20 && pooled + 25 < allowed, `pools take ${pooled} of ${allowed} connections`);
  }
});
