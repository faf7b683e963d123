import { randomUUID } from 'node:crypto';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isUserFailure } from '../../domain/media/job.ts';
import type { JobContext } from './job-context.ts';
import { JobFailure } from './job-failure.ts';
import { LENT_FILE, runProgram } from './run-program.ts';
import { writeSolver } from './solver.ts';
import { ytDlpFailure } from './yt-dlp-failures.ts';
import { OWN_FAULTS, warningIn, type Warning } from './yt-dlp-warnings.ts';

const NOWHERE = '/nonexistent';

const ALWAYS = [
  ...['--ignore-config', '--no-plugin-dirs', '--no-cache-dir', '--no-remote-components'],
  ...['--quiet', '--color', 'never'],
  ...['--socket-timeout', '20', '--retries', '2', '--fragment-retries', '2'],
  ...['--extractor-retries', '1', '--abort-on-unavailable-fragments'],
  ...['--downloader', 'native', '--fixup', 'never', '--ffmpeg-location', NOWHERE],
];

/** yt-dlp rewrites its cookie file. This copy has no name, so not even a crash leaves it behind. */
async function copyCookies(cookies: string): Promise<FileHandle> {
  const path = join(tmpdir(), `talon-${randomUUID()}`);
  const copy = await open(path, 'wx+', 0o600);
  try {
    await unlink(path);
    await copy.writeFile(cookies);
    return copy;
  } catch (error) {
    await copy.close();
    throw error;
  }
}

/**
 * Runs yt-dlp through the guard on one target: an http(s) URL, or a search that begins with a prefix
 * of ours. Returns its stdout, unless `onLine` takes it. Throws a `JobFailure` if yt-dlp fails.
 *
 * It finds no program to run but the solver. So nothing ignores the proxy, as rtmpdump and ffmpeg would, and
 * no ffmpeg reads a stranger's file without our whitelists.
 */
export async function runYtDlp(
  {
    options,
    target,
    onLine,
  }: { options: string[]; target: string; onLine?: (line: string) => void },
  context: JobContext,
): Promise<string> {
  const { path, proxyUrl, cookies } = context.ytDlp;
  await using jar = cookies === undefined ? undefined : await copyCookies(cookies);
  await using solver = await writeSolver(context);
  const warnings = new Set<Warning>();
  const onErrorLine = (line: string): void => {
    const warning = warningIn(line);
    if (!warning || warnings.has(warning)) return;
    warnings.add(warning);
    context.warn(warning);
  };
  const { ok, stdout, stderr } = await runProgram(
    [
      ...['env', `PATH=${NOWHERE}`, path, ...ALWAYS, '--proxy', proxyUrl],
      ...['--no-js-runtimes', '--js-runtimes', `node:${solver.path}`],
      ...(jar ? ['--cookies', LENT_FILE] : []),
      ...[...options, '--', target],
    ],
    context,
    { onLine, onErrorLine, lentFd: jar?.fd },
  );
  if (ok) return stdout;
  const failure = ytDlpFailure(stderr);
  const fault = OWN_FAULTS.find((warning) => warnings.has(warning));
  if (!fault || isUserFailure(failure.reason)) throw failure;
  throw new JobFailure('fault', `${failure.detail}\nAfter the warning ${fault}.`);
}
