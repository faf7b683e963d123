import { z } from 'zod';
import { clientCode } from '../directory/clients.ts';
import { chosenAccounts } from '../documents/chosen-accounts.ts';
import { MAX_PATTERNS, pattern } from './pattern.ts';
import { displayName } from '../plain-name.ts';

export const MAX_BATCH_FILES = 10_000;
const MAX_PATH_CHARACTERS = 1_024;

/** Why a file is not to be sent, and what that makes of it. */
export const VERDICT_OF = {
  'system-file': 'ignored',
  copy: 'ignored',
  'left-out': 'ignored',
  'already-sent': 'sent',
  'in-waiting-batch': 'sent',
  empty: 'refused',
  'too-large': 'refused',
  unreadable: 'refused',
  'bad-name': 'refused',
  'being-written': 'held',
  'no-rule': 'held',
  'unknown-folder': 'held',
  'maybe-period': 'held',
  'maybe-not-code': 'held',
  'two-clients': 'held',
  'folder-disagrees': 'held',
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
  'file-held': 'held',
  'signature-held': 'held',
  'not-uploaded': 'held',
  overtaken: 'held',
} as const;
export type Reason = keyof typeof VERDICT_OF;
export const reason = z.enum(Object.keys(VERDICT_OF) as Reason[]);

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
  growing: z.boolean().optional().describe('The caller saw it change, so it is held.'),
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

/** What staff have said, for one plan. It adds to the office's saved rules, and is not saved. */
export const planAnswers = z.strictObject({
  patterns: z
    .array(pattern)
    .max(MAX_PATTERNS)
    .default([])
    .describe('As `*/Акт * {code}.pdf`. `*` is any text within one name.'),
  folderNames: z
    .array(z.strictObject({ name: displayName, client: clientCode.nullable() }))
    .max(MAX_BATCH_FILES)
    .default([])
    .describe("Whose a folder of that name is. A null client says that it is nobody's."),
  choices: z
    .array(
      z.strictObject({ path: z.string().max(MAX_PATH_CHARACTERS), client: clientCode.nullable() }),
    )
    .max(MAX_BATCH_FILES)
    .default([])
    .describe(
      'Gives a file, a folder or (with an empty path) everything to a client, whatever the rules ' +
        'say. A null client leaves it out. The longest path counts.',
    ),
});
export type PlanAnswers = z.output<typeof planAnswers>;

export const plannedFile = z.object({
  number: z.int().describe('Its place in the request, from 0.'),
  path: z.string(),
  verdict: z.enum(['send', 'sent', 'held', 'refused', 'ignored']),
  reason: reason.optional(),
  codes: z.array(z.string()).optional().describe('The codes that the reason speaks of.'),
  client: z.string().optional().describe("The client's code."),
  clientName: z.string().optional(),
  rule: z
    .enum(['path', 'manifest', 'choice'])
    .optional()
    .describe('What gave it to that client: `path` is its folder or a pattern.'),
  suggested: z.string().optional().describe("For a held file, the likely client's code."),
  signs: z.int().optional().describe('The number of the file that it signs, and goes with.'),
  namesake: z.guid().optional().describe("The client's newest document of this name."),
  replaces: z.boolean().optional().describe('Whether it supersedes that one.'),
  sharedWith: z.int().optional().describe('How many other clients get the very same bytes.'),
  uploaded: z.boolean().optional().describe('An earlier run has uploaded it into this batch.'),
});
export type PlannedFile = z.output<typeof plannedFile>;

/** Keeps a planned file from going. */
export function stop(file: PlannedFile, reason: Reason, codes?: string[]): void {
  Object.assign(file, { verdict: VERDICT_OF[reason], reason, codes });
}
