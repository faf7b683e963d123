import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { packagePath } from '../../../services/platform/package-path.ts';
import { temporaryDir } from '../../support/lifetime.ts';
import { cachePath, makeDebianRoot } from './debian-root.ts';

/** conda-forge has no Alertmanager, and no Prometheus as new as Debian's. */
const PACKAGES = ['busybox', 'curl', 'libstdc++6', 'prometheus', 'prometheus-alertmanager'];
/** The versions of the official images, which Debian 12 lacks. restic is as near as can be had. */
const CONDA_PACKAGES = ['nginx=1.30', 'postgresql=18', 'redis-server=8', 'restic>=0.18'];

const RECIPE = [
  '--variant=apt',
  `--include=${PACKAGES.join(',')}`,
  '--dpkgopt=force-unsafe-io',
  ...['doc', 'man', 'locale'].map((folder) => `--dpkgopt=path-exclude=/usr/share/${folder}/*`),
  // The base image's own script, for the steps that need a network.
  '--customize-hook=cp -r "$BASE_DIR" "$1/tmp/base"',
  // pip trusts whom this machine trusts, in case its way to PyPI is a mirror.
  '--customize-hook=cp /etc/ssl/certs/ca-certificates.crt "$1/tmp/base/ca.pem"',
  '--customize-hook=env -u APT_CONFIG REQUESTS_CA_BUNDLE=/tmp/base/ca.pem PIP_CERT=/tmp/base/ca.pem ' +
    'chroot "$1" sh /tmp/base/install.sh',
  '--customize-hook=rm -r "$1/tmp/base"',
  '--customize-hook=cp -a "$SERVERS_DIR" "$1/opt/servers"',
  // Graphics drivers, headers and Prometheus's web pages, all unused, are half of the root.
  '--customize-hook=rm -rf "$1/usr/share/javascript" "$1/opt/servers/include"',
  '--customize-hook=cd "$1" && rm -rf usr/lib/*/libLLVM* usr/lib/*/libz3* usr/lib/*/dri',
  '--customize-hook=rm -f "$1/etc/apt/apt.conf.d/99mmdebstrap"',
  'bookworm',
];

/** A tar of Debian 12 with every server in it, made once for each recipe. It needs the network. */
export async function sharedRoot(): Promise<string> {
  const baseDir = packagePath('infra/docker/base');
  const baseFiles = await Promise.all(
    (await readdir(baseDir)).sort().map((name) => readFile(join(baseDir, name), 'utf8')),
  );
  const key = hash('sha256', [...RECIPE, ...CONDA_PACKAGES, ...baseFiles].join('\n')).slice(0, 16);
  const file = cachePath(`root-${key}.tar`);
  if (existsSync(file)) return file;

  await using held = new AsyncDisposableStack();
  const serversDir = join(await temporaryDir(held), 'servers');
  await execa('micromamba', [
    ...['create', '--yes', '--quiet', '--always-copy', '--override-channels', '-c', 'conda-forge'],
    ...['--prefix', serversDir, '--relocate-prefix', '/opt/servers', ...CONDA_PACKAGES],
  ]);
  await makeDebianRoot(file, RECIPE, { BASE_DIR: baseDir, SERVERS_DIR: serversDir });
  return file;
}
