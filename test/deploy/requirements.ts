import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Debian's package for each program. */
const PACKAGE_OF = {
  dockerd: 'docker.io',
  docker: 'docker.io',
  'docker-registry': 'docker-registry',
  'mkfs.ext4': 'e2fsprogs',
  iptables: 'iptables',
  mmdebstrap: 'mmdebstrap',
  pebble: 'pebble',
  dnsmasq: 'dnsmasq-base',
  ip: 'iproute2',
  ss: 'iproute2',
  nsenter: 'util-linux',
  unshare: 'util-linux',
  openssl: 'openssl',
  curl: 'curl',
  git: 'git',
  ffmpeg: 'ffmpeg',
  ps: 'procps',
};

/** Everything that this machine lacks for the test, each with its remedy. */
export function unmetRequirements(
  path: string,
  userId: number | undefined,
  morePackages: Record<string, string> = {},
): string[] {
  const lacks = (program: string) => !path.split(':').some((dir) => existsSync(join(dir, program)));
  const packages = new Set(
    Object.entries({ ...PACKAGE_OF, ...morePackages }).flatMap(([program, name]) =>
      lacks(program) ? [name] : [],
    ),
  );
  return [
    userId !== 0 &&
      'It needs root, to make namespaces and run an engine: sudo env "PATH=$PATH" npm run test:deploy',
    lacks('pulumi') &&
      'There is no `pulumi` on PATH. Unpack a release of github.com/pulumi/pulumi, and add its folder.',
    lacks('pulumi-resource-docker') &&
      'There is no `pulumi-resource-docker` on PATH. Unpack the release of ' +
        'github.com/pulumi/pulumi-docker that matches @pulumi/docker in package.json, and add its folder.',
    lacks('micromamba') &&
      'There is no `micromamba` on PATH, to get newer servers than Debian has. Unpack a release of ' +
        'github.com/mamba-org/micromamba-releases, and add its folder.',
    packages.size > 0 &&
      `Some programs are missing: apt-get install --no-install-recommends ${[...packages].join(' ')}`,
  ].filter((problem) => problem !== false);
}
