import t from 'tap';
import { demoOptions } from '../../infra/local/demo-options.ts';
import { rolePasswords } from '../../infra/stack/postgres.ts';
import { describeStack } from '../../infra/stack/describe-stack.ts';
import type { Placement } from '../../infra/stack/placement.ts';
import { generateSecrets } from '../../infra/stack/secrets.ts';
import { makeCertificate } from '../support/certificates.ts';
import { TEST_OFFICE } from '../support/stack.ts';
import { sampleDeployment } from './sample-deployment.ts';

/** Unlike the local one: a network namespace for each component. */
const placement: Placement = {
  listenHost: '0.0.0.0',
  host: (component) => component,
  port: (component) => ({ postgres: 5432, redis: 6379, nginx: 8443 })[component]!,
  monitoringPort: () => 9000,
  volumeDir: (volume) => `/volumes/${volume}`,
  configDir: () => '/config',
  script: (entryPoint) => `/app/dist/${entryPoint}.js`,
  setsSysctls: true,
  sizes: {
    nginxWorkers: 1,
    poolSize: 4,
    postgresConnections: 200,
    postgresBuffersMiB: 128,
    redisMiB: 64,
  },
};
const secrets = {
  ...generateSecrets(),
  botToken: '123456:the-bot-token',
  alertBotToken: '654321:the-alert-token',
  heartbeatUrl: 'https://monitor.example.com/the-heartbeat-secret',
  tls: await makeCertificate('DNS:docs.example.com'),
};
const deployment = sampleDeployment({ issuers: 2 });
const stack = describeStack(deployment, secrets, placement);

const namesOf = (predicate) => stack.filter(predicate).map(({ name }) => name);
const nginxOf = (deployment, where = placement) =>
  describeStack(deployment, secrets, where).find(({ name }) => name === 'nginx')!;

t.test('the description is plain data, the same every time', async (t) => {
  const again = describeStack(deployment, secrets, placement);
  t.strictSame(JSON.parse(JSON.stringify(again)), stack);
});

t.test('each secret goes only to those that need it, and never on a command line', async (t) => {
  const passwords = rolePasswords(secrets);
  const holders = {
    [secrets.documentKey]: ['keeper', 'issuer', 'issuer-2', 'bot', 'office'],
    [secrets.botToken]: ['bot', 'watchdog'],
    [secrets.alertBotToken]: ['alertmanager'],
    [secrets.heartbeatUrl]: ['alertmanager'],
    [secrets.webhookSecret]: ['bot'],
    [secrets.redisPassword]: ['redis', 'bot'],
    [secrets.tls.key.split('\n')[1]]: ['nginx'],
    [passwords.talon]: ['postgres', 'migrator', 'keeper'],
    [secrets.resticPassword]: ['keeper'],
    [secrets.journalKey]: ['keeper'],
    [passwords.talon_issuer]: ['migrator', 'issuer', 'issuer-2'],
    [passwords.talon_bot]: ['migrator', 'bot'],
    [passwords.talon_office]: ['migrator', 'office'],
    [passwords.talon_inbox]: ['migrator', 'inbox'],
    [passwords.talon_watchdog]: ['migrator', 'watchdog'],
  };
  for (const [secret, names] of Object.entries(holders)) {
    const holds = (part) => JSON.stringify(part).includes(secret);
    t.same(namesOf(holds), names);
    t.same(
      namesOf((component) => holds({ ...component, env: {}, files: {} })),
      [],
    );
  }
});

t.test('only nginx is published, and only those that add documents write them', async (t) => {
  t.same(
    namesOf(({ ports }) => ports.some((port) => port.published)),
    ['nginx'],
  );
  const writesDocuments = ({ volume, writable }) => volume === 'documents' && writable;
  t.same(
    namesOf(({ mounts }) => mounts.some(writesDocuments)),
    ['keeper', 'bot', 'office'],
  );
});

t.test(
  "a socket's folder is written by its service alone, and seen by nginx besides",
  async (t) => {
    const listeners = stack.flatMap(({ name, env }) => {
      const path = JSON.parse(env.TALON_SETTINGS ?? '{}').listen?.path;
      return path ? [{ name, path }] : [];
    });
    t.same(
      listeners.map(({ name }) => name),
      ['issuer', 'issuer-2', 'bot', 'office', 'inbox'],
    );
    for (const { name, path } of listeners) {
      const holdsIt = ({ volume }) => path.startsWith(`${placement.volumeDir(volume)}/`);
      const mountedBy = stack.flatMap((component) =>
        component.mounts.filter(holdsIt).map(({ writable }) => [component.name, writable]),
      );
      t.same(Object.fromEntries(mountedBy), { [name]: true, nginx: false }, name);
      t.match(nginxOf(deployment).files['nginx.conf'], `"unix:${path}"`);
    }
  },
);

t.test('a component mounts every volume that it names', async (t) => {
  for (const { name, mounts, ...rest } of stack) {
    const named = [...JSON.stringify(rest).matchAll(/\/volumes\/([\w-]+)/g)].map(
      (match) => match[1],
    );
    t.same([...new Set(named)].sort(), mounts.map(({ volume }) => volume).sort(), name);
  }
});

t.test('no service starts before the schema is current', async (t) => {
  const waiting = namesOf(({ after }) => after.includes('migrator'));
  t.same(waiting, ['keeper', 'issuer', 'issuer-2', 'bot', 'office', 'inbox']);
  for (const [index, { name, after }] of stack.entries()) {
    const earlier = stack.slice(0, index).map(({ name }) => name);
    t.ok(
      after.every((other) => earlier.includes(other)),
      `${name} is listed in order`,
    );
  }
});

t.test('a policy edit changes only the components that read it', async (t) => {
  const changedBy = (overrides) => {
    const edited = describeStack(sampleDeployment({ issuers: 2 }, overrides), secrets, placement);
    return namesOf((component, i) => JSON.stringify(component) !== JSON.stringify(edited[i]));
  };
  t.same(changedBy({ links: { ttl: '1h' } }), ['bot', 'inbox']);
  t.same(changedBy({ links: { settleWindow: '1h' } }), ['bot', 'inbox', 'nginx']);
  t.same(changedBy({ documents: { maxSize: '1GB' } }), ['bot', 'office', 'nginx']);
});

t.test('nginx waits for a reader through the settle window, and at least a minute', async (t) => {
  const configFor = (settleWindow) =>
    nginxOf(sampleDeployment({}, { links: { settleWindow } })).files['nginx.conf'];
  t.match(configFor('10m'), 'send_timeout 600000ms;');
  t.match(configFor('0s'), 'send_timeout 60000ms;');
});

t.test('the send buffer is fixed only where the sysctl cannot be set', async (t) => {
  const [own, shared] = [true, false].map((setsSysctls) =>
    nginxOf(deployment, { ...placement, setsSysctls }),
  );
  t.same(Object.keys(own.sysctls), ['net.ipv4.tcp_notsent_lowat']);
  t.notMatch(own.files['nginx.conf'], 'sndbuf');
  t.same(shared.sysctls, {});
  t.match(shared.files['nginx.conf'], 'sndbuf');
});

t.test('unpaced lifts every flood limit', async (t) => {
  t.match(nginxOf(deployment).files['nginx.conf'], 'limit_req zone');
  t.notMatch(nginxOf({ ...deployment, paced: false }).files['nginx.conf'], /^ *limit_/m);
});

t.test('bad settings are refused together, and no secret is quoted', async (t) => {
  const bad = sampleDeployment({
    botUsername: '@bot',
    office: { ...TEST_OFFICE, timeZone: 'Mars/Olympus' },
  });
  const error: any = t.throws(() =>
    describeStack(bad, { ...secrets, botToken: 'half a token' }, placement),
  );
  for (const key of ['botUsername', 'office.timeZone', 'botToken']) t.match(error.message, key);
  t.notMatch(error.message, 'half a token');
});

t.test('bad flags and bad policies are refused together', async (t) => {
  t.throws(
    () => demoOptions({ port: '70000', issuers: '0', policies: '/no/such/folder' }),
    /--port: .*--issuers: .*\/no\/such\/folder/s,
  );
  t.match(demoOptions({}), { dir: '.demo', port: 8080, issuers: 1, tls: false, paced: true });
});

t.test('with media off, nothing runs for it, reaches for it or watches it', async (t) => {
  const redis = { url: 'rediss://a:b@kv.example.com', workerUrl: 'rediss://c:d@kv.example.com' };
  for (const given of [secrets, { ...secrets, redis }]) {
    const off = describeStack(sampleDeployment({ media: false, workers: 3 }), given, placement);
    const mentioning = off.filter(({ name, env, networks, mounts, after }) =>
      /redis(?!":false)|egress(?!":\{)|worker(?!SpoolDirs":\[\])/i.test(
        JSON.stringify([name, Object.values(env).join(), networks, mounts, after]).replaceAll(
          '\\',
          '',
        ),
      ),
    );
    t.same(
      mentioning.map(({ name }) => name),
      [],
    );
    const { files } = off.find(({ name }) => name === 'prometheus')!;
    t.notMatch(files['prometheus.yaml'], /egress|instance: worker/, 'no scrape');
    t.match(files['rules.yaml'], 'alert: PostgresDown');
    t.notMatch(files['rules.yaml'], /alert: (Redis|Egress|Workers|Queue|Platform)/, 'no alert');
  }
  t.has(demoOptions({}), { media: true });
  t.has(demoOptions({ media: false }), { media: false });
});
