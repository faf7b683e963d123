import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { killGroup } from '../../platform/kill-group.ts';
import type { JobContext } from './job-context.ts';
import { JobFailure } from './job-failure.ts';

const MAX_LINE_LENGTH = 64 * 1024;
const MAX_KEPT_LENGTH = 1024 * 1024;
const STDERR_TAIL_LENGTH = 4 * 1024;

/**
 * Beside the program waits a shell that reads a pipe from the worker. However the worker dies, the
 * pipe closes and the shell kills the whole group. A parent-death signal would miss grandchildren.
 */
const LIFELINE = 'exec 9<&0 </dev/null; (read -r _ <&9; kill -KILL 0) >&- 2>&- & exec "$@" 9<&-';

/** Where the kernel shares the CPU by session, as on most desktops, `nice` alone does nothing. */
const yieldSession = (niceness: number): string => `echo ${niceness} 2>&- >/proc/self/autogroup`;

/** How a program names `RunOptions.lentFd`. */
export const LENT_FILE = '/proc/self/fd/3';

export interface RunOptions {
  /** Takes each line of stdout in place of `Ran.stdout`. If it throws, the program is ended. */
  onLine?: (line: string) => void;
  /** Sees the start of each line of stderr, of which `Ran.stderr` keeps only the last. */
  onErrorLine?: (line: string) => void;
  lentFd?: number;
}

export interface Ran {
  ok: boolean;
  stdout: string;
  /** Its end. */
  stderr: string;
}

export type RunContext = Pick<JobContext, 'signal' | 'workDir' | 'limits' | 'niceness'>;

/**
 * Runs a program in the job's folder, at low priority and with none of the worker's environment.
 * By the time this settles, the program and all that it started have been killed.
 */
export async function runProgram(
  command: string[],
  { signal, workDir, limits, niceness }: RunContext,
  { onLine, onErrorLine, lentFd }: RunOptions = {},
): Promise<Ran> {
  signal.throwIfAborted();
  const restraints = [
    ...['nice', '-n', String(niceness)],
    ...['ionice', '--ignore', '--class=best-effort', '--classdata=7'],
    // When memory runs out, the kernel should take this program and not the worker or Postgres.
    ...['choom', '-n', '1000', '--'],
    // A fast source can write a great deal between two looks at the folder.
    ...['prlimit', `--fsize=${limits.maxBytes}`, '--core=0', '--'],
  ];
  const script = `${yieldSession(niceness)}; ${LIFELINE}`;
  const child = spawn('/bin/sh', ['-c', script, 'sh', ...restraints, ...command], {
    cwd: workDir,
    env: { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: workDir, TMPDIR: workDir, LANG: 'C.UTF-8' },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', lentFd ?? 'ignore'],
  });
  const end = (): void => killGroup(child.pid);
  child.once('exit', end);
  signal.addEventListener('abort', end);

  let [stdout, stderr, errorLine] = ['', '', ''];
  let fault: Error | undefined;
  child.stderr!.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_TAIL_LENGTH);
    const lines = (errorLine + text).split('\n').map((line) => line.slice(0, STDERR_TAIL_LENGTH));
    errorLine = lines.pop()!;
    for (const line of lines) onErrorLine?.(line);
  });
  child.stdout!.setEncoding('utf8').on('data', (text: string) => {
    if (fault) return;
    try {
      stdout += text;
      if (onLine) {
        const lines = stdout.split('\n');
        stdout = lines.pop()!;
        for (const line of lines) onLine(line);
      }
      if (stdout.length > (onLine ? MAX_LINE_LENGTH : MAX_KEPT_LENGTH)) {
        throw new JobFailure('source-failed', 'The program printed too much.');
      }
    } catch (error) {
      fault = error as Error;
      end();
    }
  });

  const [code, killedBy] = (await once(child, 'close').finally(() =>
    signal.removeEventListener('abort', end),
  )) as [number | null, NodeJS.Signals | null];
  signal.throwIfAborted();
  if (fault) throw fault;
  if (code === 0) return { ok: true, stdout, stderr };
  if (killedBy === 'SIGXFSZ' || stderr.includes('File too large')) {
    throw new JobFailure('too-large');
  }
  if (stderr.includes('No space left on device')) throw new JobFailure('no-room', stderr);
  // The program is missing, has crashed, or was killed for memory.
  if (code === null || code === 126 || code === 127) {
    throw new JobFailure('fault', `${stderr}\nEnded by ${killedBy ?? code}.`);
  }
  return { ok: false, stdout, stderr };
}
