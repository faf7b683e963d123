import { z } from 'zod';

const entry = z.object({
  /** The document's. */
  id: z.string(),
  /** In the archive, where it may differ from the document's own. */
  name: z.string(),
  sizeBytes: z.number(),
  start: z.number(),
  madeAt: z.number(),
  dosTime: z.number(),
  /** Null for a document whose CRC nobody has needed yet. See checksums.ts. */
  crc32: z.number().nullable(),
  wrappedKey: z.string(),
});
export type BundleEntry = z.output<typeof entry>;

/**
 * One ZIP with those documents of a sending that an account might have when its link was issued.
 * It is never stored: bundle-reader.ts makes any range of it from the documents.
 */
export const bundle = z.object({ sendingId: z.string(), entries: z.array(entry) });
export type Bundle = z.output<typeof bundle>;
