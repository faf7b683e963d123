// What the keeper remembers on its own volume, where the database's owner cannot change it.
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { checkpointSchema } from '../../domain/proofs/checkpoint.ts';

const SCHEMAS = {
  /** The last checkpoint that was signed, and every key that has signed. */
  anchor: z.object({
    checkpoint: checkpointSchema.nullable(),
    keys: z.array(
      z.object({
        key: z.string(),
        addedAt: z.string(),
        retiredAt: z.string().nullable().default(null),
      }),
    ),
    /** When the seal last had every event. Absent until it first has, on this branch. */
    caughtUpAtMs: z.number().optional(),
    /** The last event that appeared with a time long before `caughtUpAtMs`. */
    backDated: z.object({ eventId: z.int(), foundAtMs: z.number() }).optional(),
  }),
  /** The last full check. It says nothing of another branch. */
  check: z.object({
    branch: z.int(),
    endedAtMs: z.number(),
    tookMs: z.number(),
    finding: z.string().nullable(),
    /** Which share of the signatures and stamps is next. */
    turn: z.int().default(0),
  }),
  /** When the keeper began to want a witness, and when it last tried, told on-call and succeeded. */
  witness: z.object({
    sinceMs: z.number(),
    triedAtMs: z.number().optional(),
    toldAtMs: z.number().optional(),
    succeeded: z.object({ atMs: z.number(), branch: z.int(), size: z.int() }).optional(),
  }),
};
type Kept<Name extends keyof typeof SCHEMAS> = z.output<(typeof SCHEMAS)[Name]>;
export type Anchor = Kept<'anchor'>;
export type LastCheck = Kept<'check'>;

export interface JournalFiles {
  /** Undefined if it is missing or damaged. */
  read<Name extends keyof typeof SCHEMAS>(name: Name): Promise<Kept<Name> | undefined>;
  write<Name extends keyof typeof SCHEMAS>(name: Name, value: Kept<Name>): Promise<void>;
  /** Lets the journal leave the anchor, once, for the branch that begins with this event. */
  allowBranch(eventId: number): Promise<void>;
  isBranchAllowed(eventId: number): boolean;
  spendBranch(eventId: number): Promise<void>;
}

export function journalFiles(backupsDir: string): JournalFiles {
  const dir = join(backupsDir, 'journal');
  const marker = (eventId: number): string => `branch-${eventId}`;
  async function replace(name: string, text: string): Promise<void> {
    await mkdir(dir, { recursive: true });
    await writeFile(join(dir, `${name}.new`), text, { flush: true });
    await rename(join(dir, `${name}.new`), join(dir, name));
  }
  return {
    async read(name) {
      try {
        const text = await readFile(join(dir, `${name}.json`), 'utf8');
        return SCHEMAS[name].safeParse(JSON.parse(text)).data as Kept<typeof name> | undefined;
      } catch (error) {
        const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
        if (isMissing || error instanceof SyntaxError) return undefined;
        throw error;
      }
    },
    write: (name, value) => replace(`${name}.json`, JSON.stringify(value)),
    allowBranch: (eventId) => replace(marker(eventId), ''),
    isBranchAllowed: (eventId) => existsSync(join(dir, marker(eventId))),
    spendBranch: (eventId) => rm(join(dir, marker(eventId)), { force: true }),
  };
}
