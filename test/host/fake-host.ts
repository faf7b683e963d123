// A host of real files in a temporary folder, with the simulator for Telegram. Its programs are
// stand-ins that keep just enough state; test/deploy/bootstrap.long.ts runs the real ones.
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bootstrap } from '../../infra/host/bootstrap.ts';
import { ensureFile } from '../../infra/host/files.ts';
import { hostPaths } from '../../infra/host/host.ts';
import { PROVIDER_VERSION, PULUMI_VERSION } from '../../infra/host/install-pulumi.ts';
import { ALERT_BOT, BOT } from '../simulator/start-simulator.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';

export const settingsFor = (simulator) => ({
  domain: 'docs.example.com',
  officeName: 'Пример & Co',
  officeContact: '+7 000 000-00-00',
  timeZone: 'Europe/Moscow',
  language: 'ru',
  botToken: BOT.token,
  alertBotToken: ALERT_BOT.token,
  alertChatId: '-1005',
  telegramApiRoot: simulator.url,
});

function programs(world, paths) {
  const secrets = () => JSON.parse(world.config['talon:secrets'].value);
  const lines = (items) => [...items].join('\n');
  const changed = (what, answer = '') => (world.changes.push(what), answer);
  // The first pattern that matches answers. Anything but a string is a failure.
  return [
    [/^ss -Hltnp sport = :(\d+)/, ([port]) => world.listeners[port] ?? ''],
    [/^ss -Hltnp$/, () => lines(Object.values(world.listeners))],
    [/^sshd -T/, () => world.sshdConfig],
    [/^systemctl list-sockets/, () => world.sockets],
    [/^systemctl enable --now talon-connection-limit/, () => !world.refusesUnits && ''],
    [/^systemctl enable --now (\S+\.timer)/, ([timer]) => (world.timers.add(timer), '')],
    [/^systemctl enable talon-finish-upgrade/, () => !world.refusesUnits && ''],
    [/^systemctl (daemon-reload|start talon-report-updates)/, () => ''],
    [/^apt-config dump/, () => world.aptConfig ?? ''],
    [/^bash -c/, () => ''],
    [/^(fallocate|mkswap|cp|chown) /, (_, { line }) => changed(line)],
    [/^swapon/, () => (world.setMemory(1950, 2047), changed('swapon'))],
    [/^ufw show added/, () => lines(world.rules)],
    [/^ufw status/, () => `Status: ${world.firewall ? 'active' : 'inactive'}`],
    [/^ufw allow/, (_, { line }) => (world.rules.push(line), changed(line))],
    [/^ufw --force enable/, () => ((world.firewall = true), changed('ufw enable'))],
    [/^docker info/, () => ''],
    [/^docker ps/, () => world.containers],
    [/^docker image inspect restic/, () => ''],
    [/^docker run .* --no-cache (.*)/, ([words], options) => world.restic(words, options)],
    [/^docker rm --force talon-backup-trial/, () => ''],
    [/^docker rm/, (_, { line }) => changed(line)],
    [/^docker volume ls/, () => lines(world.volumes)],
    [/^docker volume create (.*)/, ([name]) => (world.volumes.add(name), '')],
    [
      /^docker volume inspect.* (\S+)$/,
      ([name]) => world.volumes.has(name) && paths.system(`/volumes/${name}`),
    ],
    [/first-key/, () => changed('api key', (world.apiKey = `key-${world.changes.length}`))],
    [/restore\/main.js(.*)/, ([flags]) => ((world.inUse = true), changed(`restore${flags}`))],
    [
      /psql/,
      (_, { input, env }) => {
        if (env.PGPASSWORD !== world.ownerPassword) return false;
        world.ownerPassword = /password '(.*)'/.exec(input)?.[1] ?? world.ownerPassword;
        return world.inUse ? ' t' : ' f';
      },
    ],
    [/^pulumi version/, () => `v${PULUMI_VERSION}`],
    [/^pulumi stack select/, () => ''],
    [/^pulumi stack export/, () => JSON.stringify({ deployment: world.checkpoint })],
    [/^pulumi (cancel|refresh)/, ([verb]) => changed(verb)],
    [/^pulumi config --json/, () => JSON.stringify(world.config)],
    [
      /^pulumi config set (\S+) (\S+)/,
      ([key, flag], { input }) => {
        world.config[`talon:${key}`] = { value: input, secret: flag === '--secret' };
        appendFileSync(paths.stackConfig, `talon:${key}\n`);
        return changed(`set ${key}`);
      },
    ],
    [
      /^pulumi up/,
      () => {
        world.ownerPassword ??= secrets().postgresPasswords.talon;
        world.volumes.add('talon-postgres');
        world.containers = 'talon-nginx 0.0.0.0:80->8080/tcp, 0.0.0.0:443->8443/tcp';
        return world.ownerPassword === secrets().postgresPasswords.talon && '';
      },
    ],
    [
      /^talon key list/,
      () => (existsSync(paths.apiKey) && world.apiKey ? '' : { stderr: '"kind":"unauthorized"' }),
    ],
    [/^talon webhook set/, () => changed('webhook')],
    [
      /^talon staff invite/,
      () => {
        const url = 'https://t.me/talon_test_bot?start=code';
        return changed('invitation', JSON.stringify({ code: 'code', url, expiresAt: new Date() }));
      },
    ],
  ] as [RegExp, any][];
}

export async function fakeHost(t) {
  const root = await temporaryDir(heldBy(t));
  const paths = hostPaths(join(root, 'talon'), root);
  const plugin = join(paths.pulumiHome, `plugins/resource-docker-v${PROVIDER_VERSION}`);
  for (const dir of [paths.checkout, plugin, join(root, 'proc')])
    mkdirSync(dir, { recursive: true });
  await ensureFile(join(root, 'etc/os-release'), 'ID=debian\nVERSION_ID="12"\n', 0o644);
  await ensureFile(join(root, 'node'), 'Node 24');

  const world: any = {
    setMemory: (ram, swap = 0) =>
      writeFileSync(
        join(root, 'proc/meminfo'),
        `MemTotal: ${ram * 1024} kB\nSwapTotal: ${swap * 1024} kB\n`,
      ),
    listeners: { 22: 'LISTEN 0 128 0.0.0.0:22 0.0.0.0:* users:(("sshd",pid=1,fd=3))' },
    records: { A: ['192.0.2.10'], AAAA: [] },
    ...{ sshdConfig: '', sockets: '', containers: '', config: {}, volumes: new Set() },
    ...{ timers: new Set(), rules: [], changes: [], commands: [], said: '' },
    /** Says whether the process is killed just before this command. */
    killedAt: () => false,
  };
  world.setMemory(1950);
  const known = programs(world, paths);
  const host: any = {
    paths,
    async run([program, ...words], options = {}) {
      const line = [basename(program), ...words].join(' ');
      if (world.killedAt(line)) throw new Error('killed');
      world.commands.push(line);
      const [pattern, act] = known.find(([pattern]) => pattern.test(line)) ?? [];
      if (!pattern) throw new Error(`No stand-in for: ${line}`);
      const answer = await act(pattern.exec(line)!.slice(1), { ...options, line });
      const ok = typeof answer === 'string';
      return { ok, stdout: ok ? answer : '', stderr: answer?.stderr ?? '' };
    },
    say: (...lines) => (world.said += `${lines.join('\n')}\n`),
    resolve: async (_, type) => world.records[type],
    freeBytes: async () => world.freeBytes ?? 30e9,
    addresses: ['192.0.2.10'],
    architecture: process.arch,
    isRoot: true,
    nodeProgram: join(root, 'node'),
  };
  return {
    root,
    host,
    paths,
    world,
    secrets: () => JSON.parse(world.config['talon:secrets'].value),
    /** One run of the installer. Answers with what it changed and said. */
    async run(given = {}, options = {}) {
      Object.assign(world, { changes: [], said: '' });
      await bootstrap(host, { given, declined: ['backupRepository', 'heartbeatUrl'], ...options });
      return { changes: world.changes, said: world.said };
    },
  };
}
