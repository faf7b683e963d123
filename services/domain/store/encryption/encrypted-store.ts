import { createHash, createSecretKey, randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { BlobStore } from '../blob-store.ts';
import type { DocumentStore } from '../document-store.ts';
import { openEncryptedReader } from './encrypted-reader.ts';
import { createKeyWrapper, KEY_BYTES } from './key-wrapper.ts';
import { sealDocument } from './seal-document.ts';

export interface DocumentStoreParts {
  blobs: BlobStore;
  /** The appliance's key: 32 random bytes. */
  documentKey: Buffer;
  /** Earlier ones, for reading only. */
  retiredDocumentKeys?: Buffer[];
}

/** Keeps documents in `blobs`, which never sees a plain byte or a key. */
export function createDocumentStore({
  blobs,
  documentKey,
  retiredDocumentKeys,
}: DocumentStoreParts): DocumentStore {
  const keys = createKeyWrapper(documentKey, retiredDocumentKeys);
  return {
    async write(id, body) {
      const key = randomBytes(KEY_BYTES);
      const hash = createHash('sha256');
      let sizeBytes = 0;
      let crc = 0;
      const sealed = sealDocument(createSecretKey(key), body, (plain) => {
        hash.update(plain);
        crc = crc32(plain, crc);
        sizeBytes += plain.length;
      });
      await blobs.put(id, sealed);
      const wrappedKey = keys.wrap(key, { id, sizeBytes });
      return { id, sizeBytes, wrappedKey, sha256: hash.digest(), crc32: crc };
    },
    async open(document) {
      return await openEncryptedReader(blobs, createSecretKey(keys.unwrap(document)), document);
    },
    remove: (id) => blobs.remove(id),
  };
}
