import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { statement, type Queries } from '../../../platform/postgres/database.ts';
import type { DocumentStore, StoredDocument } from '../../store/document-store.ts';
import { readThrough } from '../../store/read-through.ts';

/** Works out the CRC-32 of a document that was stored without one. */
export type Checksums = (document: StoredDocument) => Promise<number>;

/**
 * Each is worked out once, and saved in its row. The work outlives the request that began it, so a
 * browser that tires of waiting for a very large file finds it done when it tries again.
 */
export function createChecksums(queries: Queries, store: DocumentStore): Checksums {
  const known = new LRUCache<string, number, StoredDocument>({
    max: 10_000,
    ignoreFetchAbort: true,
    async fetchMethod(id, _stale, { context: document }) {
      let crc = 0;
      await readThrough(store, document, (chunk) => (crc = crc32(chunk, crc)));
      // The download does not depend on it: if it fails, the next bundle reads the file again.
      queries
        .query(statement`update documents set crc32 = ${crc} where id = ${id}`)
        .catch(() => {});
      return crc;
    },
  });
  return (document) => known.forceFetch(document.id, { context: document });
}
