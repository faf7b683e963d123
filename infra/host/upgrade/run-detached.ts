import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { OperatorError } from '../../../services/platform/operator-error.ts';
import type { Host } from '../host.ts';

const ALREADY_RUNNING = 75;

/**
 * Runs the upgrade in a session of its own, and shows its log. A dropped SSH connection or Ctrl-C
 * then ends only the showing, and never leaves the site closed. Answers with the exit code.
 */
export async function runDetached({ paths, say }: Host, command: string[]): Promise<number> {
  const logFile = paths.system('/var/log/talon-upgrade.log');
  await mkdir(dirname(logFile), { recursive: true });
  await using log = await open(logFile, 'a', 0o600);
  const { size } = await log.stat();
  const lock = ['--nonblock', `--conflict-exit-code=${ALREADY_RUNNING}`, paths.backend];
  const upgrade = spawn('flock', [...lock, ...command], {
    detached: true,
    stdio: ['ignore', log.fd, log.fd],
  });
  say(`The upgrade goes on if you disconnect. Its log is ${logFile}`);
  const follow = [`--bytes=+${size + 1}`, '--follow', `--pid=${upgrade.pid}`, '-s0.2', logFile];
  const shown = once(spawn('tail', follow, { stdio: ['ignore', 'inherit', 'inherit'] }), 'exit');
  const [[code]] = (await Promise.all([once(upgrade, 'exit'), shown])) as [
    [number | null],
    unknown,
  ];
  if (code !== ALREADY_RUNNING) return code ?? 1;
  throw new OperatorError(`An upgrade is already running. To watch it, type: tail -f ${logFile}`);
}
