import { createHash, randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { mintSecret } from '../../services/platform/secrets.ts';
import type { Stack } from '../support/stack.ts';
import { curl } from './curl.ts';

export async function writeRandomFile(path: string, sizeBytes: number) {
  function* pieces() {
    for (let left = sizeBytes; left > 0; left -= 1e6) yield randomBytes(Math.min(left, 1e6));
  }
  // Synced now, or the kernel would write it out during a measurement.
  await writeFile(path, pieces(), { flush: true });
  return path;
}

export async function hashOfFile(path: string) {
  const hash = createHash('sha256');
  for await (const piece of createReadStream(path, { highWaterMark: 1e6 })) hash.update(piece);
  return hash.digest('hex');
}

/** Each upload has a name of its own, since a repeat would make no document. */
let uploads = 0;

/** Uploads a file through nginx, or straight to the office, and returns the document's id. */
export async function upload(stack: Stack, clientCode: string, path: string, straight = false) {
  const output = join(stack.dir, 'uploaded.json');
  const url = `${straight ? 'http://office' : stack.publicUrl}/api/v1/clients/${clientCode}/documents?name=scan-${++uploads}.tiff`;
  const args = ['-X', 'POST', '-H', `Authorization: Bearer ${stack.apiKey}`, '-T', path];
  if (straight) args.push('--unix-socket', join(stack.dir, 'state/socket-office/office.sock'));
  await curl(stack, url, { args, output, status: 201 });
  return JSON.parse(await readFile(output, 'utf8')).id as string;
}

/** Claims a link and fetches the file that it redirects to. */
export function download(stack: Stack, url: string, sizeBytes: number, output?: string) {
  const args = ['--data', `nonce=${mintSecret()}`, '--location'];
  return curl(stack, url, { args, output, sizeBytes });
}
