import type { z } from 'zod';

export interface SchemaFault {
  path: PropertyKey[];
  /** As in `reissueLimit.count: expected a number`. */
  text: string;
}

/** One line for each thing that a schema refused, led by its key. */
export function schemaFaults(error: z.ZodError): SchemaFault[] {
  const fault = (path: PropertyKey[], message: string): SchemaFault => ({
    path,
    text: path.length > 0 ? `${path.join('.')}: ${message}` : message,
  });
  return error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => fault([...issue.path, key], 'no such key; check its spelling'))
      : fault(issue.path, issue.message),
  );
}
