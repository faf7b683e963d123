import { randomBytes } from 'node:crypto';
import type { BlobStore } from '../blob-store.ts';
import type { DocumentStore } from '../document-store.ts';
import { createDigest } from './digest.ts';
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
      const digest = createDigest();
      await blobs.put(id, sealDocument(key, body, digest.add));
      const facts = { id, ...digest.end() };
      return { ...facts, wrappedKey: keys.wrap(key, facts) };
    },
    async open(document) {
      return await openEncryptedReader(blobs, keys.unwrap(document), document);
    },
    remove: (id) => blobs.remove(id),
  };
}
