import { createHmac, hash, randomBytes } from 'node:crypto';

const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** 32 letters and digits carry 190 bits. */
export const SECRET_LENGTH = 32;
export const SECRET_PATTERN = /^[0-9A-Za-z]{32}$/;

/** Spells 32 uniform bytes as a secret. Letters and digits survive every messenger and URL. */
export function spellSecret(bytes: Buffer): string {
  let rest = BigInt(`0x${bytes.toString('hex')}`);
  let secret = '';
  // Eight letters fit in a number, which divides far faster than a BigInt.
  for (; secret.length < SECRET_LENGTH; rest /= 62n ** 8n) {
    let eight = Number(rest % 62n ** 8n);
    for (let count = 0; count < 8; count++, eight = Math.floor(eight / 62)) {
      secret += ALPHABET.charAt(eight % 62);
    }
  }
  return secret;
}

export function mintSecret(): string {
  return spellSecret(randomBytes(32));
}

/** The same for the same two, and as good as random to whoever lacks `key`. */
export function deriveSecret(key: string, purpose: string): string {
  return spellSecret(createHmac('sha256', key).update(purpose).digest());
}

/** The only form in which a secret is stored: its SHA-256, in hex. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret, 'hex');
}
