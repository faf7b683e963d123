import { readdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { BLOB_ID } from '../../domain/store/blob-store.ts';

const LOOK_EVERY_MS = 1_000;
/** A listing takes longer as the folder grows, and may take this share of the time at most. */
const LISTING_SHARE = 0.02;

async function idsIn(dir: string): Promise<string[]> {
  const list = (path: string): Promise<string[]> => readdir(path).catch(() => []);
  const shards = await Promise.all((await list(dir)).map((shard) => list(`${dir}/${shard}`)));
  return shards.flat().filter((id) => BLOB_ID.test(id));
}

/**
 * While restic fills a folder, gives the ids of its new files, each once and a moment after it has
 * appeared. By then most are whole, and still in the page cache, so reading them costs no disk.
 */
export async function* followFetch(
  dir: string,
  fetching: Promise<unknown>,
): AsyncGenerator<string[]> {
  const ended = new AbortController();
  void fetching.catch(() => {}).finally(() => ended.abort());
  const seen = new Set<string>();
  for (let fresh: string[] = [], listingMs = 0; ;) {
    await sleep(Math.max(LOOK_EVERY_MS, listingMs / LISTING_SHARE), undefined, {
      signal: ended.signal,
    }).catch(() => {});
    if (ended.signal.aborted) return;
    if (fresh.length > 0) yield fresh;
    const { user, system } = process.cpuUsage();
    fresh = (await idsIn(dir)).filter((id) => seen.size < seen.add(id).size);
    const used = process.cpuUsage({ user, system });
    listingMs = (used.user + used.system) / 1_000;
  }
}
