import { LockoutError } from '../domain/access/change-access.ts';
import { AccessError } from '../domain/access/principal.ts';
import { StrayAnswerError } from '../domain/batches/statements.ts';
import { UnknownMemberError } from '../domain/directory/responsible.ts';
import { DocumentRefusedError } from '../domain/documents/document-refusal.ts';
import { UnboundAccountError } from '../domain/documents/chosen-accounts.ts';
import { MAX_PATTERNS } from '../domain/batches/pattern.ts';
import { TooManyPatternsError } from '../domain/batches/saved-rules.ts';
import { DocumentProblem } from './document-problem.ts';
import { unknownClient } from './operations/lookups.ts';
import { invalid, Problem } from './problems.ts';

export const unauthorized = (detail: string): Problem =>
  new Problem('unauthorized', detail, { 'WWW-Authenticate': 'Bearer' });

export const unknownKey = (id: string): Problem =>
  new Problem('unknown-key', `No API key has the id ${id}.`);

export const unknownStaff = (id: string): Problem =>
  new Problem('unknown-staff', `No staff member has the id ${id}.`);

/**
 * A refusal as the office words it, or null for a fault. The domain throws those refusals that have
 * to undo a transaction.
 */
export function problemOfRefusal(error: unknown): Problem | null {
  if (error instanceof Problem) return error;
  if (error instanceof AccessError) {
    return error.refusal === 'gone'
      ? unauthorized(error.message)
      : new Problem('forbidden', error.message);
  }
  if (error instanceof LockoutError) {
    return error.last === 'key'
      ? new Problem('last-admin-key', 'The last admin key stays until there is another.')
      : new Problem('last-admin', 'The only admin stays one until another has signed in.');
  }
  if (error instanceof UnknownMemberError) return unknownStaff(error.staffId);
  if (error instanceof UnboundAccountError) {
    return new Problem('unknown-account', `Account ${error.account} is not bound to the client.`);
  }
  if (error instanceof DocumentRefusedError) return new DocumentProblem(error);
  if (error instanceof StrayAnswerError) {
    return error.of === 'client'
      ? unknownClient(error.value)
      : invalid('choices', `choices: the batch has no file or folder "${error.value}".`);
  }
  if (error instanceof TooManyPatternsError) {
    return invalid(
      'savedPatterns',
      `An office may save ${MAX_PATTERNS} patterns. Forget one first.`,
    );
  }
  return null;
}
