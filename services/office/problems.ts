import { z } from 'zod';

/** Every way in which the office says no. Each has its words in `console/problem-wording.ts`. */
export const PROBLEMS = {
  'invalid-request': { status: 400, title: 'The request is not valid' },
  'malformed-json': { status: 400, title: 'The body is not JSON' },
  'empty-file': { status: 400, title: 'The file is empty' },
  'cut-short': { status: 400, title: 'The body was cut short' },
  unauthorized: { status: 401, title: 'An API key is needed' },
  forbidden: { status: 403, title: "The key's role or limits do not allow this" },
  'cross-site': { status: 403, title: 'The request came from another site' },
  'unknown-route': { status: 404, title: 'No such call' },
  'unknown-client': { status: 404, title: 'No such client' },
  'unknown-account': { status: 404, title: 'No such account' },
  'unknown-document': { status: 404, title: 'No such document' },
  'unknown-sending': { status: 404, title: 'No such sending' },
  'unknown-staff': { status: 404, title: 'No such staff member' },
  'unknown-key': { status: 404, title: 'No such API key' },
  'unknown-backup': { status: 404, title: 'No such backup' },
  'unknown-invitation': { status: 404, title: 'No such invitation' },
  'unknown-pass': { status: 404, title: 'No such pass' },
  'unknown-file': { status: 404, title: 'No such incoming file' },
  'unknown-request': { status: 404, title: 'No such request or item' },
  'unknown-template': { status: 404, title: 'No such template' },
  'unknown-subscription': { status: 404, title: 'No such subscription' },
  'too-many-subscriptions': { status: 409, title: 'The member or key has too many subscriptions' },
  'unknown-upload': { status: 404, title: 'No such upload' },
  'unknown-run': { status: 404, title: 'No such check or witness' },
  'unknown-checkpoint': { status: 404, title: 'No such checkpoint' },
  'journal-altered': { status: 409, title: 'The journal does not match its seal' },
  'file-held': { status: 409, title: 'The scanner holds the file' },
  'damaged-file': { status: 409, title: 'The stored file is damaged' },
  'not-answered': { status: 409, title: 'The item has no answer' },
  'upload-refused': { status: 422, title: 'The upload did not become a document' },
  'wrong-method': { status: 405, title: 'The method is not allowed here' },
  'code-taken': { status: 409, title: 'The code is taken' },
  'last-admin-key': { status: 409, title: 'This is the last admin key' },
  'last-passkey': { status: 409, title: 'This passkey is your only way to sign in' },
  'last-admin': { status: 409, title: 'This is the only admin' },
  'not-granted': { status: 409, title: 'That is not among its grants' },
  'invitation-ended': { status: 409, title: 'The invitation is used or cancelled' },
  'invalid-phone': { status: 400, title: 'The phone number is not valid' },
  'invalid-email': { status: 400, title: 'The e-mail address is not valid' },
  'address-taken': { status: 409, title: "The e-mail address is another member's" },
  'unknown-passkey': { status: 404, title: 'No such passkey' },
  'passkey-refused': { status: 400, title: 'The passkey was not proved' },
  'too-many-passkeys': { status: 409, title: 'The member has too many passkeys' },
  'no-mail': { status: 409, title: 'No mail server is set up' },
  'not-own-batch': { status: 403, title: "The batch is somebody else's" },
  'invalid-csv': { status: 400, title: 'The list or manifest has faults' },
  'import-changed': { status: 409, title: 'The import is not the one that was shown' },
  'unknown-batch': { status: 404, title: 'No such batch' },
  'unknown-rule': { status: 404, title: 'No such matching rule' },
  'batch-state': { status: 409, title: 'The batch is not in a state for this' },
  'batch-incomplete': { status: 409, title: 'Some files are not uploaded' },
  'plan-changed': { status: 409, title: 'The plan has changed' },
  'other-content': { status: 409, title: 'The file is not the planned one' },
  'not-replaceable': { status: 409, title: 'That document cannot be replaced' },
  'not-signable': { status: 409, title: 'That document cannot be signed' },
  'name-taken': { status: 409, title: 'The client has another file of this name' },
  'other-accounts': { status: 409, title: 'The client has this file, for other accounts' },
  'other-reference': { status: 409, title: 'The client has this file, under another reference' },
  'signature-accounts': { status: 409, title: 'A signature is for the accounts of its file' },
  'already-done': { status: 409, title: 'The request was done, and its answer is not kept' },
  'key-reused': { status: 422, title: 'The idempotency key belongs to another request' },
  'not-confirmed': { status: 400, title: "The confirmation is not the client's code" },
  'too-large': { status: 413, title: 'The body is too large' },
  'wrapped-file': { status: 415, title: 'The body must be the bare file' },
  'too-many-requests': { status: 429, title: 'Too many requests' },
  fault: { status: 500, title: 'The office failed' },
  'webhook-not-set': { status: 502, title: 'The webhook is not set yet' },
  'alert-not-delivered': { status: 502, title: 'The test alert was not delivered' },
  unavailable: { status: 503, title: 'The office is unavailable for now' },
  'not-sealed': { status: 503, title: 'The events are not sealed yet' },
  'no-room': { status: 507, title: 'The disk is full' },
} as const;
export type ProblemKind = keyof typeof PROBLEMS;

/** The office's own `unavailable`, which `talon status` tells from nginx's. */
export const DATABASE_DOWN = 'The database does not answer. Try again shortly.';

export const PROBLEM_MEDIA_TYPE = 'application/problem+json';

/** RFC 9457 */
export const problemDocument = z.object({
  type: z.string().describe('`urn:talon:problem:` and the kind of problem.'),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  document: z.guid().optional().describe('The document that stands in the way, if one does.'),
});

/** Thrown anywhere in the office, and turned into an answer by `answerProblems`. */
export class Problem extends Error {
  override name = 'Problem';
  readonly kind: ProblemKind;
  readonly headers: Record<string, string>;

  constructor(kind: ProblemKind, detail: string, headers: Record<string, string> = {}) {
    super(detail);
    this.kind = kind;
    this.headers = headers;
  }

  toJSON(): z.output<typeof problemDocument> {
    return { type: `urn:talon:problem:${this.kind}`, ...PROBLEMS[this.kind], detail: this.message };
  }
}

/** What is wrong with one value, as a schema's issue has it. `origin: 'file'` counts in bytes. */
export interface Fault {
  path: readonly PropertyKey[];
  code: string;
  origin?: string;
  maximum?: number | bigint;
}

/** Keeps the faults behind its English detail, for the console to word in its reader's language. */
export class InputProblem extends Problem {
  readonly faults: readonly Fault[];

  constructor(kind: ProblemKind, detail: string, faults: readonly Fault[]) {
    super(kind, detail);
    this.faults = faults;
  }
}

export const tooLarge = (detail: string, maxBytes: number): Problem =>
  new InputProblem('too-large', detail, [
    { path: [], code: 'too_big', origin: 'file', maximum: maxBytes },
  ]);

/** For a fault that no schema finds. `field` is as the console's `fault-wording.ts` knows it. */
export const invalid = (field: string, detail: string): Problem =>
  new InputProblem('invalid-request', detail, [{ path: [field], code: 'custom' }]);
