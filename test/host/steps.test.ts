import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { ensureConnectionLimit } from '../../infra/host/connection-limit.ts';
import { dnsFaults } from '../../infra/host/dns-checks.ts';
import { chooseImageStore } from '../../infra/host/docker-engine.ts';
import { downloadRelease } from '../../infra/host/download-release.ts';
import { ensureFile } from '../../infra/host/files.ts';
import { ensureFirewall } from '../../infra/host/firewall.ts';
import { pinnedReleases, PROVIDER_VERSION } from '../../infra/host/install-pulumi.ts';
import { formatKit, readKit } from '../../infra/host/kit-format.ts';
import { awaitOffice } from '../../infra/host/office-access.ts';
import { parseOptions } from '../../infra/host/options.ts';
import { ensureSecurityUpdates } from '../../infra/host/security-updates.ts';
import { installCommands } from '../../infra/host/shell-commands.ts';
import { ensureSwap } from '../../infra/host/swap.ts';
import { updatesReport } from '../../services/keeper/probes/host-files.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { fakeHost } from './fake-host.ts';
import { startMirror } from './release-mirror.ts';

t.setTimeout(300_000);

t.test(
  'the limit on connections is set at each boot, and a host that refuses it is named',
  async (t) => {
    const { host, world, paths } = await fakeHost(t);
    await ensureConnectionLimit(host);
    const unit = await readFile(
      paths.system('/etc/systemd/system/talon-connection-limit.service'),
      'utf8',
    );
    t.match(unit, /ExecStart=.* -A (PREROUTING .*80,443.*)\nExecStop=.* -D \1\n[^]*WantedBy=/);
    t.same(
      [world.commands, world.said],
      [['systemctl enable --now talon-connection-limit.service'], ''],
    );
    world.refusesUnits = true;
    await ensureConnectionLimit(host);
    t.match(world.said, 'sets no limit on connections');
  },
);

t.test('the firewall allows every SSH port before it closes the rest', async (t) => {
  const { host, world } = await fakeHost(t);
  world.listeners = [
    'LISTEN 0 128 [::]:2201 [::]:* users:(("sshd",pid=1,fd=3))',
    'LISTEN 0 128 127.0.0.1:6010 0.0.0.0:* users:(("sshd",pid=9,fd=7))',
    'LISTEN 0 128 0.0.0.0:3306 0.0.0.0:* users:(("mysqld",pid=2,fd=3))',
  ];
  world.sockets = '[::]:2202   ssh.socket   ssh.service\n[::]:111 rpcbind.socket rpcbind.service';
  world.sshdConfig = 'port 2203\nlistenaddress 0.0.0.0:2204\nx11displayoffset 10';
  host.sshPort = 2205;
  await ensureFirewall(host);
  const allowed = [2201, 2202, 2203, 2204, 2205, 80, 443].map((port) => `ufw allow ${port}/tcp`);
  t.same(world.changes, [...allowed, 'ufw enable']);

  Object.assign(world, { changes: [], firewall: false });
  await ensureFirewall(host);
  t.same(world.changes, [], 'and stays off once the operator has turned it off');
});

t.test(
  "the firewall is not widened past the operator's rule, nor set with no SSH in sight",
  async (t) => {
    const { host, world } = await fakeHost(t);
    const { listeners } = world;
    world.listeners = {};
    await ensureFirewall(host);
    t.same(world.changes, []);
    const rules = ['ufw allow from 192.0.2.1 to any port 22 proto tcp'];
    Object.assign(world, { listeners, rules, firewall: true });
    await ensureFirewall(host);
    t.same(world.changes, ['ufw allow 80/tcp', 'ufw allow 443/tcp']);
  },
);

t.test('a large host, or one with swap, gets none', async (t) => {
  const { host, world } = await fakeHost(t);
  for (const memory of [
    [7900, 0],
    [1950, 1023],
  ]) {
    world.setMemory(...memory);
    await ensureSwap(host);
  }
  t.same(world.commands, []);
});

t.test('DNS faults name their cause', async (t) => {
  const { host, world } = await fakeHost(t);
  const faults = async (A, address?) => {
    world.records.A = A;
    return (await dnsFaults(host, 'docs.example.com', address)).join();
  };
  t.match(await faults([]), /no A record/);
  t.match(await faults(['127.0.1.1']), /\/etc\/hosts/);
  t.match(await faults(['198.51.100.7']), '--public-address 198.51.100.7');
  t.equal(await faults(['198.51.100.7'], '198.51.100.7'), '');
  host.resolve = () => Promise.reject({ code: 'ETIMEOUT' });
  t.match(await faults([]), /no answer.*ETIMEOUT/);
});

t.test('a release is taken only if it matches its checksum', async (t) => {
  const { root } = await fakeHost(t);
  const archives = { cli: join(root, 'cli'), provider: join(root, 'provider') };
  for (const file of Object.values(archives)) await writeFile(file, file);
  const releases = pinnedReleases(await startMirror(t, archives), process.arch);
  for (const [name, release] of Object.entries(releases)) {
    t.equal(await readFile(await downloadRelease(release, root), 'utf8'), archives[name]);
    await writeFile(archives[name], 'damaged');
    await t.rejects(downloadRelease(release, root), /does not match its checksum/);
  }
  await t.rejects(downloadRelease({ ...releases.cli, archive: 'x' }, root), /no checksum for x/);
  await t.rejects(downloadRelease({ ...releases.cli, checksums: 'x' }, root), /status 404/);
  const { packages } = JSON.parse(await readFile('package-lock.json', 'utf8'));
  t.equal(PROVIDER_VERSION, packages['node_modules/@pulumi/docker'].version);
});

t.test('a kit reads the same however it was saved, and a damaged one is refused', async (t) => {
  const { root } = await fakeHost(t);
  const kit = {
    settings: { officeName: 'Пример: "Й" #2 📄', alertChatId: '-1005' },
    secrets: { secrets: '{"documentKey":"00ff"}' },
    policies: { 'links.yaml': '\uFEFF# Срок  \r\nttl: 2h\r\n' },
  };
  const text = formatKit(kit);
  const read = async (content) => {
    await writeFile(join(root, 'kit'), content);
    return readKit(join(root, 'kit'));
  };
  t.same(await read(text.normalize('NFD')), kit);
  t.same(await read(`\uFEFF${text.replaceAll('\n', '  \r\n')}\r\n`), kit);
  for (const [content, cause] of [
    [text.replace('00ff', '00fe'), /edited or damaged/],
    [text.slice(0, text.indexOf('checksum')), /cut short/],
    [text.slice(0, text.indexOf('00ff') + 4), /damaged at line \d+\. Use an untouched copy\.$/],
    [text.replace('Kit: 1', 'Kit: 2'), /format 2; expected 1/],
    [Buffer.from(`\uFEFF${text}`, 'utf16le'), /not UTF-8/],
    ['ttl: 2h', /not a recovery kit/],
    [formatKit({ ...kit, policies: { '../passphrase': '' } }), /edited or damaged/],
  ]) {
    await t.rejects(read(content), cause as RegExp);
  }
});

t.test('a flag beats the environment, and a secret comes from a file', async (t) => {
  const { root } = await fakeHost(t);
  await writeFile(join(root, 'token'), '\uFEFF1:abc\r\n');
  const flags = [
    '--domain',
    'a.example.com',
    '--alert-chat-id',
    '-5',
    '--bot-token-file',
    join(root, 'token'),
  ];
  const { given } = parseOptions(flags, { TALON_DOMAIN: 'b.example.com', TALON_TIME_ZONE: 'UTC' });
  t.same(given, { domain: 'a.example.com', alertChatId: '-5', botToken: '1:abc', timeZone: 'UTC' });
  for (const unit of ['mib', 'mi-b']) {
    const variable = `TALON_HOST_MEMORY_${unit.toUpperCase().replace('-', '_')}`;
    const flagged = parseOptions([`--host-memory-${unit}`, '2048'], { TALON_HOST_MEMORY_MIB: '1' });
    t.same(flagged.given, { hostMemoryMiB: '2048' }, `--host-memory-${unit}`);
    t.same(parseOptions([], { [variable]: '2048' }).given, { hostMemoryMiB: '2048' }, variable);
  }
  t.same(parseOptions([], {}).declined, []);
  t.same(parseOptions(['--local-backups'], {}).declined, ['backupRepository']);
  t.same(parseOptions(['--no-heartbeat'], {}).declined, ['heartbeatUrl']);
  t.throws(() => parseOptions(['--snapshot', 'a'], {}), /go with --restore/);
});

t.test("talon and pulumi work in a bare shell, and the host's key goes nowhere else", async (t) => {
  const { host, paths } = await fakeHost(t);
  const echo = (words) => `#!/bin/sh\nshift; echo "${words}"`;
  await ensureFile(join(paths.bin, 'node'), echo('$TALON_URL $TALON_API_KEY $*'), 0o755);
  await ensureFile(join(paths.pulumiDir, 'pulumi'), echo('$PULUMI_BACKEND_URL'), 0o755);
  await ensureFile(paths.apiKey, 'the-key\n');
  await installCommands(host, { domain: 'docs.example.com' });
  const run = async (program, word, env = {}) =>
    (await execa(join(paths.bin, program), [word], { env, extendEnv: false, all: true })).all;
  t.equal(await run('talon', 'journal'), 'https://docs.example.com the-key journal');
  t.notMatch(await run('talon', 'journal', { TALON_URL: 'https://other.example' }), 'the-key');
  t.equal(await run('pulumi', 'preview'), `file://${paths.backend}`);
  t.match(await run('pulumi', 'up'), 'kit --quiet', 'a plain up refreshes the kit');
  t.notOk(existsSync(paths.caCertificate));
});

t.test('the wait for HTTPS ends, and says where to look', async (t) => {
  const { host } = await fakeHost(t);
  const { run } = host;
  const silent = { ok: false, stdout: '', stderr: '{"error":{"message":"No answer."}}' };
  host.run = (command) => (command.includes('list') ? silent : run(command));
  await t.rejects(awaitOffice(host, 0), /HTTPS does not answer\. No answer\.[^]*docker logs/);
});

t.test('only an engine that has never run is given the classic image store', async (t) => {
  const [bare, used] = [(await fakeHost(t)).host, (await fakeHost(t)).host];
  await ensureFile(used.paths.system('/var/lib/docker/engine-id'), '');
  for (const host of [bare, used]) await chooseImageStore(host);
  const config = '/etc/docker/daemon.json';
  t.same(JSON.parse(await readFile(bare.paths.system(config), 'utf8')), {
    features: { 'containerd-snapshotter': false },
  });
  t.notOk(existsSync(used.paths.system(config)));
});

t.test("no script calls npm, since Debian's cannot run under the scripts' Node", async (t) => {
  const { scripts } = JSON.parse(await readFile(packagePath('package.json'), 'utf8'));
  t.notMatch(Object.values(scripts).join('\n'), /\bnp[mx] /);
});

t.test("the system's updates are turned on, and a file that overrides that is named", async (t) => {
  const { host, world, paths } = await fakeHost(t);
  await ensureSecurityUpdates(host);
  t.ok(world.timers.isSupersetOf(new Set(['apt-daily.timer', 'apt-daily-upgrade.timer'])));
  t.notMatch(world.said, 'stay off');
  await ensureFile(paths.system('/etc/apt/apt.conf.d/zz'), 'APT::Periodic::Enable "0";\n');
  await ensureFile(paths.system('/apt.conf'), `Dir::Etc "${paths.system('/etc/apt')}";\n`);
  const env = { APT_CONFIG: paths.system('/apt.conf') };
  world.aptConfig = (await execa('apt-config', ['dump', 'APT::Periodic'], { env })).stdout;
  t.match(world.aptConfig, 'APT::Periodic::Unattended-Upgrade "1";');
  await ensureSecurityUpdates(host);
  t.match(world.said, /stay off.* APT::Periodic::Enable to 0/);
});

t.test("a reboot is due on the system's word, or once a daemon's code is replaced", async (t) => {
  const { host, root, paths } = await fakeHost(t);
  await ensureSecurityUpdates(host);
  const script = paths.system('/usr/local/lib/talon/report-updates.sh');
  const report = async () =>
    updatesReport.parse(JSON.parse((await execa('sh', [script, root])).stdout));
  const touch = async (path, seconds) => {
    await mkdir(dirname(paths.system(path)), { recursive: true });
    await writeFile(paths.system(path), '', { flag: 'a' });
    await utimes(paths.system(path), seconds, seconds);
  };
  await touch('/etc/apt/apt.conf.d/99talon-updates', 1_000);
  await touch('/var/lib/apt/periodic/update-stamp', 3_000);
  t.same(await report(), { rebootDueSeconds: 0, updatedSeconds: 1_000 });
  await touch('/var/lib/apt/periodic/upgrade-stamp', 2_000);
  t.equal((await report()).updatedSeconds, 2_000);

  await touch('/run/reboot-required', 4_000);
  t.ok((await report()).rebootDueSeconds > 0);
  await touch('/run/talon-reboot-due', 5_000);
  await touch('/run/reboot-required', 6_000);
  t.equal((await report()).rebootDueSeconds, 5_000, 'a second kernel does not restart the count');
  await rm(paths.system('/run'), { recursive: true });
  await mkdir(paths.system('/run'));

  const runs = async (name, mapped) => {
    await ensureFile(paths.system('/proc/7/comm'), `${name}\n`);
    await ensureFile(paths.system('/proc/7/maps'), `7f00-7f01 r-xp 0 fe:01 9    ${mapped}\n`);
    return (await report()).rebootDueSeconds > 0;
  };
  t.ok(await runs('dockerd', '/usr/sbin/dockerd (deleted)'));
  t.notOk(await runs('dockerd', '/var/lib/docker/x.db (deleted)'));
  t.notOk(await runs('sshd', '/usr/lib/libssl.so.3 (deleted)'), "somebody's session");
  await ensureFile(paths.system('/run/sshd.pid'), '7\n');
  t.ok(await runs('sshd', '/usr/lib/libssl.so.3 (deleted)'));
});
