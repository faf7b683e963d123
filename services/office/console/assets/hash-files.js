import { inParallel } from './in-parallel.js';
import { QUIET_MS } from './upload-files.js';

/** Larger files are read one at a time: a browser hashes only what is whole in memory. */
const SMALL_BYTES = 16_000_000;

async function hashOf(file) {
  try {
    const digest = await crypto.subtle.digest('SHA-256', await file.arrayBuffer());
    return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join(
      '',
    );
  } catch {
    return null;
  }
}

async function bySize(files, work) {
  const isLarge = ({ file }) => file?.size > SMALL_BYTES;
  await inParallel(
    files.filter((entry) => !isLarge(entry)),
    work,
  );
  await inParallel(files.filter(isLarge), work, 1);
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
  await bySize(fresh, async (entry) => {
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
  await bySize(files, async (entry) => {
    entry.sha256 = await hashOf(entry.file);
    onProgress(++done);
  });
  await markGrowing(fresh, onWait);
}
