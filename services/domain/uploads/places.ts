import { hkdfSync } from 'node:crypto';
import { KEY_BYTES } from '../store/encryption/key-wrapper.ts';

/** Within the documents' folder. Backups leave it out. */
export const STAFF_PARTS_DIR = 'uploads';

/**
 * The web inbox's key. It opens the uploads that the office has yet to take, and nothing else: the
 * office encrypts each anew.
 */
export const uploadKeyOf = (documentKey: Buffer): Buffer =>
  Buffer.from(hkdfSync('sha256', documentKey, '', 'talon client uploads', KEY_BYTES));
