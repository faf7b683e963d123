import assert from 'node:assert/strict';
import { execa } from 'execa';
import type { Stack } from '../support/stack.ts';

export interface Transfer {
  args?: string[];
  output?: string;
  status?: number;
  sizeBytes?: number;
}

/** One large transfer, with the answer's status and length checked. */
export async function curl(stack: Stack, url: string, transfer: Transfer) {
  const { args = [], output = '/dev/null', status = 200, sizeBytes } = transfer;
  const { stdout } = await execa('curl', [
    ...['-q', '-sS', '--noproxy', '*', '--max-time', '600', '--cacert', stack.certificateFile],
    ...['--output', output, '--write-out', '%{http_code} %{size_download}', ...args, url],
  ]);
  const answer = stdout.split(' ').map(Number);
  assert.deepEqual(answer, [status, sizeBytes ?? answer[1]], 'the status and the length');
}
