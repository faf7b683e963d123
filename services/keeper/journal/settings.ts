import { z } from 'zod';

export const journalSettings = z.strictObject({
  /** The seed of the Ed25519 key that signs checkpoints. */
  key: z.string().regex(/^[0-9a-f]{64}$/, 'expected 32 bytes in hex'),
  alertmanagerUrl: z.url(),
  /** An RFC 3161 time-stamp authority. */
  timestampUrl: z.url({ protocol: /^https?$/ }).optional(),
});
export type JournalSettings = z.output<typeof journalSettings>;
