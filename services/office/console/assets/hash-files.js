import { inParallel } from './in-parallel.js';
import { QUIET_MS } from './upload-files.js';

/** A browser's own hash takes only what is whole in memory, so a larger file is hashed by a script. */
const SMALL_BYTES = 16_000_000;

async function digestInPieces(file) {
  const hash = (await import('./sha2.js')).sha256.create();
  for (let at = 0; at < file.size; at += SMALL_BYTES / 4) {
    hash.update(new Uint8Array(await file.slice(at, at + SMALL_BYTES / 4).arrayBuffer()));
  }
  return hash.digest();
}

async function hashOf(file) {
  try {
    const digest =
      file.size > SMALL_BYTES
        ? await digestInPieces(file)
        : await crypto.subtle.digest('SHA-256', await file.arrayBuffer());
    return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join(
      '',
    );
  } catch {
    return null;
  }
}

/** A browser refuses to read a file that has changed since it was chosen. That tells of growth too. */
async function markGrowing(fresh, onWait) {
  // A NAS whose clock is ahead dates its files in the future.
  const changedAt = ({ file, seenAt }) => Math.min(file.lastModified, seenAt);
  const waitMs = Math.max(...fresh.map(changedAt)) + QUIET_MS - Date.now();
  if (waitMs > 0) {
    onWait();
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
  await inParallel(fresh, async (entry) => {
    const sha256 = await hashOf(await entry.open());
    if (sha256 === null || sha256 !== entry.sha256) entry.growing = true;
  });
}

/** Gives each entry its `file` and `sha256`, null if it cannot be read, and perhaps `growing`. */
export async function hashFiles(files, { onProgress, onWait }) {
  const fresh = [];
  await inParallel(files, async (entry) => {
    entry.file = await entry.open();
    entry.seenAt = Date.now();
    if (entry.file?.lastModified > entry.seenAt - QUIET_MS) fresh.push(entry);
  });
  let done = 0;
  await inParallel(files, async (entry) => {
    entry.sha256 = await hashOf(entry.file);
    onProgress(++done);
  });
  await markGrowing(fresh, onWait);
}
