import { createPublicKey, verify } from 'node:crypto';
import { z } from 'zod';

export const hexOf = (bytes: number): z.ZodString =>
  z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`), `expected ${bytes} bytes in hex`);

export const checkpointSchema = z.strictObject({
  branch: z.int().describe('The id of the event of the latest restore or resealing, or 0.'),
  size: z.int().positive().describe('How many events it covers.'),
  lastEvent: z.int().describe('The id of the last of them.'),
  root: hexOf(32).describe('Of their Merkle tree, as in RFC 9162.'),
  at: z.iso.datetime(),
  key: hexOf(32).describe('The Ed25519 public key.'),
  signature: hexOf(64),
});
export type Checkpoint = z.output<typeof checkpointSchema>;

/** What is signed, and what a time-stamp authority stamps. */
export function checkpointText({
  branch,
  size,
  lastEvent,
  root,
  at,
}: Omit<Checkpoint, 'key' | 'signature'>): string {
  return `talon-checkpoint-1\n${branch}\n${size}\n${lastEvent}\n${root}\n${at}\n`;
}

export function isSigned(checkpoint: Checkpoint): boolean {
  const x = Buffer.from(checkpoint.key, 'hex').toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  const signature = Buffer.from(checkpoint.signature, 'hex');
  return verify(null, Buffer.from(checkpointText(checkpoint)), key, signature);
}
