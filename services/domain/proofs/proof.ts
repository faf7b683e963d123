import { z } from 'zod';
import { checkpointSchema, hexOf } from './checkpoint.ts';

export const PROOF_FORMAT = 'talon-proof-1';

export const provedDocument = z.strictObject({
  id: z.guid(),
  name: z.string(),
  size: z.int(),
  sha256: hexOf(32),
});

/** Strict, so that no member can ride along unchecked. docs/proofs.md describes it. */
export const proofSchema = z.strictObject({
  format: z.literal(PROOF_FORMAT),
  documents: z.array(provedDocument).min(1),
  checkpoint: checkpointSchema,
  timestamp: z.base64().optional().describe("A time-stamp authority's reply, as in RFC 3161."),
  events: z.array(
    z.strictObject({
      index: z.int().nonnegative().describe("The leaf's place in the tree."),
      leaf: z.string().describe('The event as JSON text, exactly as it was hashed.'),
      origin: z.string().optional().describe("JSON text whose SHA-256 is the leaf's `origin`."),
      subject: z.string().optional().describe("JSON text whose SHA-256 is the leaf's `subject`."),
      path: z.array(hexOf(32)),
    }),
  ),
});
export type Proof = z.output<typeof proofSchema>;

/** As a file: one member to a line, for a person to look through. */
export const proofFile = (id: string, proof: Proof): { name: string; text: string } => ({
  name: `proof-${id.slice(0, 8)}.json`,
  text: `${JSON.stringify(proof, null, 1)}\n`,
});
