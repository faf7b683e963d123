import { createHash } from 'node:crypto';
import { utimes } from 'node:fs/promises';
import type { IncomingRecord } from '../../domain/incoming/incoming-records.ts';
import { releaseAsConsumed } from '../../platform/release-buffers.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { OfficeApi, Wire } from '../office-api.ts';
import { saveFile } from '../save-file.ts';

/** Saves all of a file or none of it, and only if it has the bytes that the client sent. */
export async function saveIncoming(
  api: OfficeApi,
  { id, sha256, receivedAt }: Wire<IncomingRecord>,
  path: string,
): Promise<void> {
  await saveFile(path, async (write) => {
    const hash = createHash('sha256');
    async function* hashed(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      try {
        for await (const chunk of releaseAsConsumed(body)) {
          hash.update(chunk);
          yield chunk;
        }
      } catch {
        const advice = 'Try again. If it breaks off again, the file is damaged on the server.';
        throw new CommandError('broken-off', 'The download broke off.', advice);
      }
    }
    await api.download(['incoming', id, 'content'], (body) => write(hashed(body)), {
      method: 'GET',
    });
    if (hash.digest('hex') !== sha256)
      throw new CommandError('wrong-hash', 'Other bytes came than the client sent.', 'Try again.');
  });
  // Some network shares refuse this.
  await utimes(path, new Date(), new Date(receivedAt)).catch(() => {});
}
