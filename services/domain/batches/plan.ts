import { z } from 'zod';
import { chosenAccounts } from '../documents/chosen-accounts.ts';

export const MAX_BATCH_FILES = 10_000;
const MAX_PATH_CHARACTERS = 1_024;

/** Why a file is not to be sent, and what that makes of it. */
export const VERDICT_OF = {
  'system-file': 'ignored',
  copy: 'ignored',
  'already-sent': 'sent',
  'in-waiting-batch': 'sent',
  empty: 'refused',
  'too-large': 'refused',
  unreadable: 'refused',
  'bad-name': 'refused',
  'no-code': 'held',
  'maybe-not-code': 'held',
  'look-alike': 'held',
  'two-codes': 'held',
  'folder-disagrees': 'held',
  'unknown-code': 'held',
  'not-in-manifest': 'held',
  'manifest-unclear': 'held',
  'listed-twice': 'held',
  'unknown-client': 'held',
  'manifest-disagrees': 'held',
  'lost-zeros': 'held',
  'unknown-account': 'held',
  'same-name': 'held',
  changed: 'held',
  'name-waiting': 'held',
  recalled: 'held',
} as const;
export type Reason = keyof typeof VERDICT_OF;

export const offeredFile = z.strictObject({
  path: z
    .string()
    .min(1)
    .max(MAX_PATH_CHARACTERS)
    .describe(
      "Below the chosen folder, with `/` between its parts. The folder's own name is left out.",
    ),
  size: z.int().min(0),
  sha256: z
    .string()
    .regex(/^[0-9a-f]{64}$/i, 'expected 64 hex digits')
    .toLowerCase()
    .nullable()
    .describe('Null for a file that could not be read.'),
  accounts: chosenAccounts.optional(),
});
export type OfferedFile = z.output<typeof offeredFile>;

export const planChoices = z.object({
  changed: z
    .enum(['hold', 'replace', 'add'])
    .default('hold')
    .describe(
      'For a name that the client already has with other content: hold the file, supersede the ' +
        'newest document of that name, or send it beside that one.',
    ),
  resendRecalled: z.boolean().default(false).describe('Send again what was once recalled.'),
});
export type PlanChoices = z.output<typeof planChoices>;

export const plannedFile = z.object({
  number: z.int().describe('Its place in the request, from 0.'),
  path: z.string(),
  verdict: z.enum(['send', 'sent', 'held', 'refused', 'ignored']),
  reason: z.enum(Object.keys(VERDICT_OF) as Reason[]).optional(),
  codes: z.array(z.string()).optional().describe('The codes that the reason speaks of.'),
  client: z.string().optional().describe("The client's code."),
  clientName: z.string().optional(),
  namesake: z.guid().optional().describe("The client's newest document of this name."),
  replaces: z.boolean().optional().describe('Whether it supersedes that one.'),
  sharedWith: z.int().optional().describe('How many other clients get the very same bytes.'),
  uploaded: z.boolean().optional().describe('An earlier run has uploaded it into this batch.'),
});
export type PlannedFile = z.output<typeof plannedFile>;
