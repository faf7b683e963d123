import { hash } from 'node:crypto';
import { mkdir, realpath } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { explainFailure, isHopeless } from './restic-faults.ts';
import { writeResticFiles } from './restic-files.ts';
import type { BackupSettings } from './settings.ts';

/** A first backup of a full disk over a slow line. */
const DEADLINE_MS = 20 * 3_600_000;

interface StartOptions {
  cwd?: string;
  timeout?: number;
  stdio?: 'inherit';
  buffer?: { stdout: boolean };
}

export interface Repository {
  /** Tells one address from another, and gives neither away. */
  fingerprint: string;
  tmpDir: string;
  /** Absent for a remote repository. */
  localDir?: string;
  /** The same repository, whose programs are also interrupted by this signal. */
  until(signal: AbortSignal): Repository;
  /** Starts restic, or a Postgres client with its `env`. The caller explains a failure. */
  start(command: string[], options?: StartOptions, env?: Record<string, string>): ResultPromise;
  /** Runs restic to its end, and returns what it printed. */
  restic(args: string[], options?: StartOptions): Promise<string>;
}

export async function openRepository(
  settings: BackupSettings,
  cancelSignal?: AbortSignal,
): Promise<Repository> {
  const { dir, remote, password, env, timeZone } = settings;
  // The path as given may lead through a descriptor that a child process does not have.
  const home = await realpath(dir);
  await mkdir(join(home, 'tmp'), { recursive: true, mode: 0o700 });
  const resticEnv = {
    // Restic's memory counts against the keeper's limit.
    GOGC: '20',
    GOMAXPROCS: String(Math.min(2, availableParallelism())),
    ...env,
    ...(remote && (await writeResticFiles(join(home, 'tmp'), settings))),
    RESTIC_REPOSITORY: remote ?? join(home, 'repository'),
    RESTIC_PASSWORD: password,
    RESTIC_CACHE_DIR: join(home, 'cache'),
    TMPDIR: join(home, 'tmp'),
    // Retention counts the office's days.
    TZ: timeZone,
  };

  function interruptedBy(signals: AbortSignal[]): Repository {
    const start: Repository['start'] = (command, options, childEnv = resticEnv) =>
      execa('nice', ['-n', '19', ...command], {
        env: { ...childEnv, TALON_SETTINGS: undefined },
        timeout: DEADLINE_MS,
        // The signal on which every version of restic removes its lock.
        killSignal: 'SIGINT',
        cancelSignal: AbortSignal.any(signals),
        ...options,
      });
    return {
      fingerprint: hash('sha256', remote ?? 'local', 'hex').slice(0, 16),
      tmpDir: resticEnv.TMPDIR,
      localDir: remote ? undefined : resticEnv.RESTIC_REPOSITORY,
      until: (signal) => interruptedBy([...signals, signal]),
      start,
      async restic(args, options) {
        const running = start(['restic', ...args], options);
        running.stderr?.on('data', (words: Buffer) => {
          if (isHopeless(String(words))) running.kill();
        });
        try {
          return String((await running).stdout);
        } catch (error) {
          throw explainFailure(`restic ${args[0]}`, error);
        }
      },
    };
  }
  return interruptedBy(cancelSignal ? [cancelSignal] : []);
}
