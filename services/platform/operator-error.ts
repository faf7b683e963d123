/**
 * A fault whose message is written for the operator and holds no secret. Logs and terminals print
 * its message; they print no other error's (see `logging.ts`).
 */
export class OperatorError extends Error {
  override name = 'OperatorError';
}

/** One error for many faults, so that the operator can mend them all in one go. */
export function faultList(heading: string, faults: readonly string[]): OperatorError {
  return new OperatorError([heading, ...faults.map((fault) => `  - ${fault}`)].join('\n'));
}
