import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { packagePath } from '../../../services/platform/package-path.ts';

const PACKAGES = [
  'busybox',
  'curl',
  'libstdc++6',
  'nginx',
  'postgresql-15',
  'prometheus',
  'prometheus-alertmanager',
  'redis-server',
  'restic',
];

const RECIPE = [
  '--variant=apt',
  `--include=${PACKAGES.join(',')}`,
  '--dpkgopt=force-unsafe-io',
  ...['doc', 'man', 'locale'].map((folder) => `--dpkgopt=path-exclude=/usr/share/${folder}/*`),
  '--essential-hook=mkdir -p "$1/etc/postgresql-common/createcluster.d"',
  '--essential-hook=echo create_main_cluster=false >"$1/etc/postgresql-common/createcluster.d/none.conf"',
  // The base image's own script, for the steps that need a network.
  '--customize-hook=cp -r "$BASE_DIR" "$1/tmp/base"',
  // pip trusts whom this machine trusts, in case its way to PyPI is a mirror.
  '--customize-hook=cp /etc/ssl/certs/ca-certificates.crt "$1/tmp/base/ca.pem"',
  '--customize-hook=env -u APT_CONFIG REQUESTS_CA_BUNDLE=/tmp/base/ca.pem PIP_CERT=/tmp/base/ca.pem ' +
    'chroot "$1" sh /tmp/base/install.sh',
  '--customize-hook=rm -r "$1/tmp/base"',
  // Postgres's JIT and Prometheus's web pages, both unused, are half of the root.
  '--customize-hook=rm -rf "$1/usr/share/javascript"',
  '--customize-hook=cd "$1" && rm -rf usr/lib/*/libLLVM* usr/lib/*/libz3* usr/lib/*/dri usr/lib/postgresql/*/lib/bitcode',
  '--customize-hook=rm -f "$1/etc/apt/apt.conf.d/99mmdebstrap"',
  'bookworm',
];

/** A tar of Debian 12 with every server in it, made once for each recipe. It needs the network. */
export async function sharedRoot(cacheDir: string): Promise<string> {
  const baseDir = packagePath('infra/docker/base');
  const baseFiles = await Promise.all(
    (await readdir(baseDir)).sort().map((name) => readFile(join(baseDir, name), 'utf8')),
  );
  const key = hash('sha256', [...RECIPE, ...baseFiles].join('\n')).slice(0, 16);
  const file = join(cacheDir, `root-${key}.tar`);
  if (existsSync(file)) return file;

  console.log(`# Making ${file} from Debian's packages`);
  await mkdir(cacheDir, { recursive: true });
  // This machine's apt knows its way to the mirror: a proxy, say.
  const { stdout } = await execa('apt-config', ['dump', '--no-empty', 'Acquire']);
  const apt = stdout.split('\n').filter((line) => /^Acquire::(https?::|Check-)/i.test(line));
  const unfinished = `${file}.${process.pid}.tar`;
  await execa(
    'mmdebstrap',
    ['--mode=unshare', ...apt.map((line) => `--aptopt=${line}`), ...RECIPE, unfinished],
    { env: { BASE_DIR: baseDir }, timeout: 1_800_000 },
  );
  await rename(unfinished, file);
  return file;
}
