import { spawn } from 'node:child_process';
import { openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitFor } from '../../support/wait.ts';
import type { Layout } from './layout.ts';

export interface Daemon<Answer> {
  name: string;
  command: string[];
  env?: Record<string, string>;
  ready: () => Promise<Answer>;
}

/** Nothing stops a daemon: the kernel ends them all with the rig's first process. */
export function startDaemon<Answer>(layout: Layout, daemon: Daemon<Answer>) {
  const { name, command, env, ready } = daemon;
  const logFile = join(layout.logsDir, `${name}.log`);
  const log = openSync(logFile, 'a');
  spawn(command[0], command.slice(1), {
    env: { ...process.env, ...env },
    stdio: ['ignore', log, log],
  }).once('exit', (code, signal) => {
    throw new Error(`${name} ended with ${signal ?? code}:\n${readFileSync(logFile, 'utf8')}`);
  });
  return waitFor(ready, name, 120_000);
}
