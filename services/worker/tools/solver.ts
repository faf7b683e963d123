import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { JobContext } from './job-context.ts';
import { inMemoryTurn } from './memory-turn.ts';

/** Node sizes its heap by the host's memory. Left alone, the solver takes 70 MiB more. */
const HEAP = ['--max-semi-space-size=1', '--max-old-space-size=192'];

const quoted = (words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');

/**
 * Writes the program that yt-dlp takes for Node when it solves YouTube's challenges. It is Node,
 * with a bounded heap and in its turn. yt-dlp has no option for either.
 */
export async function writeSolver(
  context: JobContext,
): Promise<AsyncDisposable & { path: string }> {
  const path = join(context.workDir, `solver-${randomUUID()}`);
  const script = [
    '#!/bin/sh',
    `[ "$1" != --version ] || exec ${quoted([process.execPath])} --version`,
    `exec ${quoted(inMemoryTurn([process.execPath, ...HEAP], context))} "$@"`,
  ];
  await writeFile(path, script.join('\n'), { mode: 0o755 });
  return { path, [Symbol.asyncDispose]: () => rm(path, { force: true }) };
}
