import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { MINUTE_MS } from './runner.ts';

export interface Release {
  /** Where the archive and its checksums file are. */
  folderUrl: string;
  archive: string;
  checksums: string;
}

/** By the length of a checksum. Pulumi publishes SHA-256, and its providers SHA-1. */
const ALGORITHMS: Record<number, string> = { 40: 'sha1', 64: 'sha256' };

async function download<T>(url: string, read: (response: Response) => Promise<T>): Promise<T> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(30 * MINUTE_MS) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await read(response);
  } catch (error) {
    const { message, cause } = error as Error & { cause?: { code?: string } };
    throw new OperatorError(
      `Cannot download ${url} (${cause?.code ?? message}). ` +
        'Run ./bootstrap.sh again, or name a mirror with --releases-url.',
    );
  }
}

/** The path of the archive in `dir`, once it has matched the release's checksums file. */
export async function downloadRelease(release: Release, dir: string): Promise<string> {
  const { folderUrl, archive, checksums } = release;
  const listing = await download(`${folderUrl}/${checksums}`, (response) => response.text());
  const listed = [...listing.matchAll(/^([0-9a-f]+) +\*?(?:\.\/)?(\S+)/gm)];
  const expected = listed.find((line) => line[2] === archive)?.[1] ?? '';
  const algorithm = ALGORITHMS[expected.length];
  if (!algorithm) throw new OperatorError(`${checksums} has no checksum for ${archive}.`);

  const file = join(dir, archive);
  await download(`${folderUrl}/${archive}`, (response) => writeFile(file, response.body!));
  const hash = createHash(algorithm);
  await pipeline(createReadStream(file), hash);
  if (hash.digest('hex') === expected) return file;
  throw new OperatorError(
    `${archive} does not match its checksum, so it was not installed. Run ./bootstrap.sh again.`,
  );
}
