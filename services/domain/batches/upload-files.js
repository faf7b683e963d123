// JavaScript, because the console's pages load it too: see `office/console/assets.ts`.
import { inParallel } from '../../platform/in-parallel.js';

/** A file that has not changed for this long is taken for finished, and may be offered. */
export const QUIET_MS = 10_000;

/** These concern one file. After any other failure, the next upload would only fail too. */
const FAULTS_OF_ONE_FILE = ['bad-file', 'other-content', 'empty-file', 'too-large'];

/** @typedef {{ path: string, kind: string, message: string }} Failure */

/**
 * Uploads a batch's files, a few at a time. It goes on past those that are `refused`, and starts no
 * more after a `fatal` failure.
 * @template File
 * @param {readonly File[]} files
 * @param {(file: File) => Promise<Failure | undefined>} upload
 * @param {(done: number) => void} onProgress
 */
export async function uploadFiles(files, upload, onProgress) {
  /** @type {Record<'refused' | 'fatal', Failure[]>} */
  const { refused, fatal } = { refused: [], fatal: [] };
  let done = 0;
  await inParallel(files, async (file) => {
    if (fatal.length > 0) return;
    const failure = await upload(file);
    if (failure) (FAULTS_OF_ONE_FILE.includes(failure.kind) ? refused : fatal).push(failure);
    onProgress(++done);
  });
  return { refused, fatal };
}
