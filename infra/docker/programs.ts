import { USERS, type Component, type Program } from '../stack/component.ts';

/** All that a container relies on in its program's image. */
export interface ProgramImage {
  user: keyof typeof USERS;
  /** A command that fails unless the URL answers 200. Starting Node for it would cost too much. */
  probe: (url: string) => string[];
  /** Only Postgres needs its image's entry point, which makes the cluster. */
  keepsEntrypoint?: true;
  runsNode?: true;
}

const curl = (url: string): string[] => ['curl', '-fsS', '-o', '/dev/null', url];
const wget = (url: string): string[] => ['wget', '-q', '-O', '/dev/null', url];

/** Node's and Postgres's images have bash, and neither curl nor wget. */
function bash(url: string): string[] {
  const { hostname, port, pathname } = new URL(url);
  const steps = [
    `exec 3<>/dev/tcp/${hostname}/${port}`,
    `printf 'GET ${pathname} HTTP/1.0\\r\\n\\r\\n' >&3`,
    'read -r _ status _ <&3',
    '[[ $status == 200 ]]',
  ];
  return ['bash', '-c', steps.join(' && ')];
}

export const PROGRAMS: Record<Program, ProgramImage> = {
  postgres: { user: 'database', probe: bash, keepsEntrypoint: true },
  redis: { user: 'database', probe: bash },
  // It reads the certificate's key, which the keeper writes.
  nginx: { user: 'talon', probe: curl },
  prometheus: { user: 'nobody', probe: wget },
  alertmanager: { user: 'nobody', probe: wget },
  talon: { user: 'talon', probe: bash, runsNode: true },
  keeper: { user: 'talon', probe: bash, runsNode: true },
};

export function userId({ user, program }: Component): number {
  return user ?? USERS[PROGRAMS[program].user];
}
