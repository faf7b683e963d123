import {
  createCipheriv,
  createDecipheriv,
  createSecretKey,
  hkdfSync,
  randomBytes,
} from 'node:crypto';
import { DamagedDocumentError, type StoredDocument } from '../document-store.ts';

/** Seals each document's own key under the appliance's key. See `docs/document-store.md`. */
export interface KeyWrapper {
  /** Of the keys that it unwraps with, in hex. The first is the one that it wraps with. */
  fingerprints: string[];
  wrap(key: Buffer, document: Omit<StoredDocument, 'wrappedKey'>): Buffer;
  unwrap(document: StoredDocument): Buffer;
}

export const KEY_BYTES = 32;

const VERSION = 1;
const FINGERPRINT_AT = 1;
const NONCE_AT = FINGERPRINT_AT + 8;
const KEY_AT = NONCE_AT + 12;
const TAG_AT = KEY_AT + KEY_BYTES;
const WRAPPED_BYTES = TAG_AT + 16;

function wrapperOf(documentKey: Buffer): KeyWrapper {
  if (documentKey.length !== KEY_BYTES) throw new RangeError('The document key must be 32 bytes.');
  const derive = (purpose: string, length: number): Buffer =>
    Buffer.from(hkdfSync('sha256', documentKey, '', purpose, length));
  const wrappingKey = createSecretKey(derive('talon wrapping key 1', KEY_BYTES));
  // The fingerprint tells a wrong appliance key from a damaged row.
  const fingerprint = derive('talon key fingerprint 1', NONCE_AT - FINGERPRINT_AT);
  const prefix = Buffer.concat([Buffer.of(VERSION), fingerprint]);

  function associatedData(id: string, sizeBytes: number): Buffer {
    const size = Buffer.allocUnsafe(8);
    size.writeBigUInt64BE(BigInt(sizeBytes));
    return Buffer.concat([prefix, size, Buffer.from(id)]);
  }

  return {
    fingerprints: [fingerprint.toString('hex')],

    wrap(key, { id, sizeBytes }) {
      const nonce = randomBytes(KEY_AT - NONCE_AT);
      const cipher = createCipheriv('aes-256-gcm', wrappingKey, nonce);
      cipher.setAAD(associatedData(id, sizeBytes));
      return Buffer.concat([
        prefix,
        nonce,
        cipher.update(key),
        cipher.final(),
        cipher.getAuthTag(),
      ]);
    },

    unwrap({ id, sizeBytes, wrappedKey }) {
      if (wrappedKey.length !== WRAPPED_BYTES || wrappedKey[0] !== VERSION) {
        throw new DamagedDocumentError(
          `The key of document ${id} is in an unknown format. ` +
            'Its database row is damaged, or a newer release of Talon wrote it.',
        );
      }
      if (!fingerprint.equals(wrappedKey.subarray(FINGERPRINT_AT, NONCE_AT))) {
        throw new DamagedDocumentError(
          `Document ${id} was stored under a different document key. ` +
            'Set documentKey back to the value it had then.',
        );
      }
      const nonce = wrappedKey.subarray(NONCE_AT, KEY_AT);
      const decipher = createDecipheriv('aes-256-gcm', wrappingKey, nonce);
      decipher.setAAD(associatedData(id, sizeBytes)).setAuthTag(wrappedKey.subarray(TAG_AT));
      const key = decipher.update(wrappedKey.subarray(KEY_AT, TAG_AT));
      try {
        decipher.final();
      } catch {
        throw new DamagedDocumentError(
          `The key of document ${id} does not match its id and size. ` +
            'Restore its database row from a backup.',
        );
      }
      return key;
    },
  };
}

/** Wraps with the current key, and unwraps with whichever key a row names. */
export function createKeyWrapper(documentKey: Buffer, retiredKeys: Buffer[] = []): KeyWrapper {
  const current = wrapperOf(documentKey);
  const all = [current, ...retiredKeys.map(wrapperOf)];
  const byFingerprint = new Map(all.map((wrapper) => [wrapper.fingerprints[0]!, wrapper]));
  return {
    fingerprints: [...byFingerprint.keys()],
    wrap: (key, document) => current.wrap(key, document),
    unwrap(document) {
      const named = document.wrappedKey.toString('hex', FINGERPRINT_AT, NONCE_AT);
      return (byFingerprint.get(named) ?? current).unwrap(document);
    },
  };
}
