import { existsSync } from 'node:fs';
import { cp, mkdir, rename, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

/** What a VPS comes with, and what the test itself needs there. */
const INSTALLED = 'ca-certificates,openssh-server,iproute2,dnsmasq-base,procps';
/** Waiting in apt's cache, so that the installer's own apt-get works with no network. */
const DOWNLOADED = 'docker.io apparmor ufw unattended-upgrades';

/** A tarball of a bare Debian 12. It is made once, and kept among the temporary files. */
export async function bareDebian(): Promise<string> {
  const tarball = join(tmpdir(), 'talon-bare-debian-12.tar');
  if (existsSync(tarball)) return tarball;
  await execa('mmdebstrap', [
    ...['--variant=apt', '--format=tar', `--include=${INSTALLED}`],
    '--skip=cleanup/apt/lists,cleanup/apt/cache',
    `--customize-hook=chroot "$1" apt-get -y --download-only --no-install-recommends install ${DOWNLOADED}`,
    ...['bookworm', `${tarball}.part`, 'http://deb.debian.org/debian'],
  ]);
  await rename(`${tarball}.part`, tarball);
  return tarball;
}

/** Without these a process can reach nothing of the kernel outside its own namespaces. */
const DROPPED = '-sys_admin,-sys_module,-sys_boot,-sys_time,-sys_rawio,-mac_admin,-syslog';

/**
 * Unpacks it as a 2 GB host with this checkout in /root/talon. The caller must be in mount, network
 * and pid namespaces of its own.
 */
export async function unpackRoot(tarball: string, root: string) {
  await mkdir(root);
  await execa('tar', ['-xf', tarball, '-C', root]);
  const checkout = join(root, 'root/talon');
  const listed = await execa('git', ['ls-files', '--cached', '--others', '--exclude-standard']);
  for (const file of listed.stdout.split('\n').filter(existsSync)) {
    await cp(file, join(checkout, file));
  }
  // No registry can be reached, so the npm packages and the build come from outside.
  await mkdir(join(checkout, 'node_modules'));
  await utimes(join(checkout, 'package-lock.json'), 0, 0);
  await writeFile(join(root, 'run/meminfo'), 'MemTotal: 2000000 kB\nSwapTotal: 0 kB\n');
  const cgroups = await execa('findmnt', ['-Rnl', '-o', 'TARGET', '/sys/fs/cgroup']);
  for (const mount of [
    ['--bind', root, root],
    ['--bind', '-o', 'ro', 'node_modules', join(checkout, 'node_modules')],
    ['-t', 'proc', 'proc', join(root, 'proc')],
    ['--bind', '-o', 'ro', join(root, 'proc/sys'), join(root, 'proc/sys')],
    ['--bind', join(root, 'run/meminfo'), join(root, 'proc/meminfo')],
    ['-t', 'sysfs', '-o', 'ro', 'sysfs', join(root, 'sys')],
    ...cgroups.stdout.split('\n').map((path) => ['--bind', '-o', 'ro', path, join(root, path)]),
  ]) {
    await execa('mount', mount);
  }
  await execa('npm', ['run', 'build'], { cwd: checkout });

  const PATH = '/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
  /** A new shell of root's, with nothing of this machine's environment. */
  const shell = (script: string, env = {}) =>
    execa(
      'setpriv',
      [
        `--bounding-set=${DROPPED}`,
        '--inh-caps=-all',
        'chroot',
        root,
        'bash',
        '-c',
        `cd /root/talon && ${script}`,
      ],
      {
        env: { PATH, HOME: '/root', ...env },
        extendEnv: false,
        all: true,
        reject: false,
        stdin: 'ignore',
      },
    );
  return shell;
}
