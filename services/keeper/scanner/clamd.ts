import { connect, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { OperatorError } from '../../platform/operator-error.ts';
import { oneLine } from '../../platform/text/one-line.ts';

/** How long clamd may say and take nothing. It scans a large archive for minutes. */
const SILENCE_MS = 10 * 60_000;
const PING_MS = 5_000;
const MAX_ANSWER_LENGTH = 200;

export const scannerAddress = z.strictObject({
  host: z.string().min(1),
  port: z.int().min(1).max(65_535),
});
export type ScannerAddress = z.output<typeof scannerAddress>;

export interface ScanVerdict {
  scan: 'clean' | 'found' | 'failed';
  finding: string | null;
}

/** clamd may answer and hang up before it has read all, so a failed write counts only without an answer. */
async function ask(
  address: ScannerAddress,
  silenceMs: number,
  request: AsyncIterable<Uint8Array> | string[],
  signal: AbortSignal,
): Promise<string> {
  const socket: Socket = connect({ ...address, signal, timeout: silenceMs });
  socket.on('timeout', () => socket.destroy(new OperatorError('clamd does not answer.')));
  let answer = '';
  socket
    .setEncoding('utf8')
    .on('data', (words: string) => (answer = (answer + words).slice(0, MAX_ANSWER_LENGTH)));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  const failures: Error[] = [];
  socket.on('error', (error) => failures.push(error));
  await pipeline(request, socket, { end: false }).catch((error: Error) => {
    failures.push(error);
    socket.destroy();
  });
  await closed;
  if (answer === '') throw failures[0] ?? new OperatorError('clamd hung up without an answer.');
  return oneLine(answer);
}

export async function pingScanner(address: ScannerAddress, signal: AbortSignal): Promise<void> {
  if ((await ask(address, PING_MS, ['zPING\0'], signal)) !== 'PONG')
    throw new OperatorError('That address is not clamd’s.');
}

async function* inStream(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const length = (count: number): Buffer => Buffer.from(count.toString(16).padStart(8, '0'), 'hex');
  yield Buffer.from('zINSTREAM\0');
  for await (const chunk of bytes) yield* [length(chunk.length), chunk];
  yield length(0);
}

/** Throws unless clamd has given a verdict on this file. */
export async function scanBytes(
  address: ScannerAddress,
  bytes: AsyncIterable<Uint8Array>,
  signal: AbortSignal,
): Promise<ScanVerdict> {
  const answer = await ask(address, SILENCE_MS, inStream(bytes), signal);
  if (answer === 'stream: OK') return { scan: 'clean', finding: null };
  const [, found] = /^stream: (.*) FOUND$/.exec(answer) ?? [];
  if (found)
    return {
      scan: found.startsWith('Heuristics.Limits.Exceeded') ? 'failed' : 'found',
      finding: found,
    };
  return { scan: 'failed', finding: answer };
}
