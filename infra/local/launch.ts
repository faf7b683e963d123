import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { killGroup } from '../../services/platform/kill-group.ts';
import { OperatorError } from '../../services/platform/operator-error.ts';
import type { Component, Program } from '../stack/component.ts';
import type { Account, Site } from './site.ts';

/** Ends a program at once and takes its children along. */
export const QUICK_STOP: Record<Program, NodeJS.Signals> = {
  postgres: 'SIGINT',
  redis: 'SIGTERM',
  nginx: 'SIGTERM',
  prometheus: 'SIGTERM',
  alertmanager: 'SIGTERM',
  talon: 'SIGKILL',
  keeper: 'SIGKILL',
};

const LOG_TAIL_LINES = 8;

export type Launchable = Pick<Component, 'name' | 'program' | 'command' | 'env'>;

export interface Streams {
  input?: string;
  /** Leaves stdout to the caller, and out of the log. */
  captureOutput?: boolean;
}

export interface Launched {
  child: ChildProcess;
  /** The exit code, or null after a signal. */
  exited: Promise<number | null>;
}

/** nginx drops its own workers' rights, and Talon's code may lie where only root can read it. */
export function accountFor(site: Site, program: Program): Account | undefined {
  // Not Prometheus: version 3 follows its rule file's true path, through folders that are root's.
  const servers: Program[] = ['postgres', 'redis', 'alertmanager'];
  return servers.includes(program) ? site.unprivileged : undefined;
}

const logFile = (site: Site, name: string): string => join(site.logsDir, `${name}.log`);

/** An error that shows the end of a component's log. */
export function failureOf(site: Site, name: string, what: string): OperatorError {
  const file = logFile(site, name);
  const tail = readFileSync(file, 'utf8').trimEnd().split('\n').slice(-LOG_TAIL_LINES);
  return new OperatorError([`${name} ${what}. The end of ${file}:`, ...tail].join('\n  '));
}

/**
 * Starts a process in a group of its own, so that Ctrl-C reaches only the supervisor, which stops
 * things in order. Should the supervisor be killed, the kernel sends the process its quick stop.
 */
export function launch(
  site: Site,
  { name, program, command: [executable, ...args], env }: Launchable,
  { input, captureOutput }: Streams = {},
): Launched {
  const account = accountFor(site, program);
  const setpriv = [
    ...(account ? [`--reuid=${account.uid}`, `--regid=${account.gid}`, '--clear-groups'] : []),
    `--pdeathsig=${QUICK_STOP[program]}`,
  ];
  const log = openSync(logFile(site, name), 'a', 0o600);
  const child = spawn(
    site.executables.setpriv!,
    [...setpriv, site.executables[executable!]!, ...args],
    {
      cwd: '/',
      env,
      detached: true,
      stdio: [
        input === undefined ? 'ignore' : 'pipe',
        captureOutput ? 'pipe' : log,
        log,
        site.stateFd,
      ],
    },
  );
  closeSync(log);
  // A process that ends without reading its input reports that by its exit code.
  child.stdin?.on('error', () => {}).end(input);
  const exited = new Promise<number | null>((resolve) => {
    child.once('error', () => resolve(null));
    child.once('exit', (code) => {
      // The workers of a killed nginx would keep its port.
      killGroup(child.pid);
      resolve(code);
    });
  });
  return { child, exited };
}
