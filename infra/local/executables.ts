import { globSync } from 'node:fs';
import { execa } from 'execa';
import { faultList } from '../../services/platform/operator-error.ts';
import { TOOL_DEADLINE_MS } from './tool-deadline.ts';

const PACKAGES = {
  postgres: 'postgresql',
  initdb: 'postgresql',
  pg_isready: 'postgresql',
  'redis-server': 'redis-server',
  'redis-cli': 'redis-server',
  nginx: 'nginx',
  prometheus: 'prometheus',
  promtool: 'prometheus',
  'prometheus-alertmanager': 'prometheus-alertmanager',
  setpriv: 'util-linux',
  openssl: 'openssl',
  sh: 'dash',
  restic: 'restic',
  ffmpeg: 'ffmpeg',
};

/** Full paths by name, so that the processes need no PATH of their own. */
export type Executables = Record<string, string>;

/** Looks on PATH, and then where Debian keeps servers out of a plain user's way. */
export async function findExecutables(): Promise<Executables> {
  const postgresDirs = globSync('/usr/lib/postgresql/*/bin').sort((a, b) =>
    b.localeCompare(a, 'en', { numeric: true }),
  );
  const script = 'PATH=$PATH:$0; for name; do command -v "$name" || echo; done';
  const elsewhere = ['/usr/sbin', ...postgresDirs].join(':');
  const { stdout: paths } = await execa(
    '/bin/sh',
    ['-c', script, elsewhere, ...Object.keys(PACKAGES)],
    { lines: true, timeout: TOOL_DEADLINE_MS },
  );
  const missing = Object.entries(PACKAGES)
    .filter((_, index) => !paths[index])
    .map(([name, debianPackage]) => `${name}, from the package ${debianPackage}`);
  if (missing.length > 0) {
    throw faultList('These programs are missing. `./bootstrap.sh demo` installs them:', missing);
  }
  const found = Object.keys(PACKAGES).map((name, index): [string, string] => [name, paths[index]!]);
  return { ...Object.fromEntries(found), node: process.execPath };
}
