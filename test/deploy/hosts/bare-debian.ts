import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cachePath, makeDebianRoot } from '../images/debian-root.ts';

export const SUITES: Record<string, string> = { 12: 'bookworm', 13: 'trixie' };

/** A tar of what a provider's smallest image has: no git, Node, Docker, ufw or package lists. */
export async function bareDebian(version: string): Promise<string> {
  const recipe = [
    '--variant=important',
    '--include=systemd-sysv,dbus,libpam-systemd,openssh-server,ca-certificates',
    SUITES[version],
  ];
  const file = cachePath(`debian-${version}-${hash('sha256', recipe.join('\n')).slice(0, 16)}.tar`);
  if (!existsSync(file)) await makeDebianRoot(file, recipe);
  return file;
}
