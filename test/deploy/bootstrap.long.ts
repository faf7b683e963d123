// The real bootstrap.sh in a throwaway Debian root, as far as it can go with no internet: up to the
// first image pull. It needs root, mmdebstrap, and Pulumi and its Docker provider on the PATH.
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { startMirror } from '../host/release-mirror.ts';
import { ALERT_BOT, BOT, startSimulator } from '../simulator/start-simulator.ts';
import { temporaryDir } from '../support/lifetime.ts';
import { bareDebian, unpackRoot } from '../host/throwaway-root.ts';

const [tarball, dir] = process.argv.slice(2);

async function packReleases(dir) {
  const find = (program) =>
    execa('which', [program]).then(
      ({ stdout }) => stdout,
      () => Promise.reject(new Error(`This test needs ${program} on the PATH.`)),
    );
  await mkdir(join(dir, 'pulumi'));
  for (const program of ['pulumi', 'pulumi-language-nodejs']) {
    await copyFile(await find(program), join(dir, 'pulumi', program));
  }
  const pack = async (name, folder, member) => {
    await execa('tar', ['-I', 'gzip -1', '-cf', join(dir, name), '-C', folder, member]);
    return join(dir, name);
  };
  const provider = 'pulumi-resource-docker';
  return {
    cli: await pack('cli.tar.gz', dir, 'pulumi'),
    provider: await pack('provider.tar.gz', dirname(await find(provider)), provider),
  };
}

async function inNamespaces(t) {
  t.setTimeout(1_800_000);
  const root = join(dir, 'root');
  const shell = await unpackRoot(tarball, root);
  const out = async (script) => (await shell(script)).all;
  await shell('ip link set lo up && ip link add eth0 type veth peer name eth1');
  await shell('ip addr add 192.0.2.10/24 dev eth0 && ip link set eth0 up && ip link set eth1 up');
  await writeFile(join(root, 'etc/resolv.conf'), 'nameserver 127.0.0.1\n');
  await writeFile(join(root, 'etc/ssh/sshd_config.d/port.conf'), 'Port 2222\n');
  await shell('dnsmasq --no-resolv --local=/#/ --host-record=docs.example.com,192.0.2.10');
  await shell('mkdir -p /run/sshd && /usr/sbin/sshd');

  const simulator = await startSimulator(t);
  const mirror = await startMirror(t, await packReleases(dir));
  const settings = {
    TALON_DOMAIN: 'docs.example.com',
    TALON_OFFICE_NAME: 'Пример & Co',
    TALON_OFFICE_CONTACT: '+7 000 000-00-00',
    TALON_TIME_ZONE: 'Europe/Moscow',
    TALON_LANGUAGE: 'ru',
    TALON_BOT_TOKEN: BOT.token,
    TALON_ALERT_BOT_TOKEN: ALERT_BOT.token,
    TALON_ALERT_CHAT_ID: '-1005',
    TALON_TELEGRAM_API_ROOT: simulator.url,
  };
  const run = async (env = {}, flags = '') => {
    const always = `--releases-url ${mirror} --local-backups --no-heartbeat`;
    const { all } = await shell(`./bootstrap.sh ${always} ${flags}`, env);
    t.comment(all);
    return all;
  };
  const OWN = '/etc/talon /etc/ufw /etc/fstab /opt/talon /usr/local/bin /var/lib/dpkg/status';
  const footprint = () => out(`find ${OWN} -type f -printf '%p %m %s %T@\\n' | sort`);

  const bare = await footprint();
  const refused = await run({
    ...settings,
    TALON_DOMAIN: 'no.example.com',
    TALON_BOT_TOKEN: '7:x',
  });
  t.match(refused, /no A record[^]*botToken: Telegram refuses/);
  t.equal(await footprint(), bare, 'a refused run changes nothing');

  // There is no systemd here to start Docker, which makes this an interrupted first run.
  const first = await run(settings);
  t.match(first, /refuses swap/, 'this root has no swapon, nor the right to use one');
  t.match(first, /This failed: systemctl enable --now docker/);
  t.match(await out('ufw status'), /Status: active[^]*2222\/tcp +ALLOW[^]*80\/tcp[^]*443\/tcp/);
  t.match(await out('node --version && pulumi version'), /^v24\..*\nv3\./);

  const engine = shell(
    'exec dockerd --storage-driver=vfs --iptables=false --ip-forward=false --bridge=none',
  );
  t.teardown(() => (engine.kill(), engine));
  const answers = shell('for i in {1..120}; do docker info && exit; sleep 1; done; exit 1');
  const started = await Promise.race([engine, answers]);
  if (started.failed) throw new Error(started.all);

  t.match(await run(settings), /==> Deploying[^]*registry-1\.docker\.io[^]*This failed: pulumi up/);
  t.equal(await out('pulumi config get officeName'), 'Пример & Co', 'plain pulumi works');
  t.equal(await out('stat -c %a /etc/talon /etc/talon/{passphrase,stack.yaml}'), '700\n600\n600');
  t.notMatch(await out('cat /etc/talon/stack.yaml'), BOT.token);
  t.match(await out('talon kit'), /Copy it now/);

  const settled = await footprint();
  t.notMatch(await run(), /Installing|Installed|Closing/);
  t.equal(await footprint(), settled, 'another run needs no settings, and changes nothing');

  const config = await out('pulumi config --show-secrets --json');
  await shell('cp /etc/talon/recovery-kit.yaml /root/kit && docker volume create talon-documents');
  await shell('rm -r /etc/talon /var/lib/talon/backend && docker volume create talon-backups');
  t.match(await run(settings), /has Talon's data, but the stack has no document key/);
  await run({}, '--restore /root/kit');
  t.equal(await out('pulumi config --show-secrets --json'), config, 'the kit brings it all back');
}

if (tarball) {
  // Only here, so that the outer process prints no TAP of its own.
  const { default: t } = await import('tap');
  t.setTimeout(1_800_000);
  await t.test('bootstrap.sh prepares a bare host, and can be run again', inNamespaces);
} else {
  await using held = new AsyncDisposableStack();
  const namespaces = ['--mount', '--net', '--pid', '--uts', '--ipc', '--fork', '--kill-child'];
  const own = [
    process.execPath,
    import.meta.filename,
    await bareDebian(),
    await temporaryDir(held),
  ];
  const options = { stdio: 'inherit', reject: false } as const;
  const { failed } = await execa('unshare', [...namespaces, '--mount-proc', ...own], options);
  process.exitCode = Number(failed);
}
