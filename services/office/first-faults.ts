import { z } from 'zod';
import { schemaFaults } from '../platform/config/schema-faults.ts';

const MAX_FAULTS_TOLD = 10;
const MAX_FAULT_CHARACTERS = 500;

function unwrapped(schema: unknown): unknown {
  const isWrapper =
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodNullable;
  return isWrapper ? unwrapped(schema.unwrap()) : schema;
}

/** The first few of an error's faults, as sentences. */
export function tellFaults(issues: z.core.$ZodIssue[]): string {
  return schemaFaults(new z.ZodError(issues.slice(0, MAX_FAULTS_TOLD)))
    .slice(0, MAX_FAULTS_TOLD)
    .map(({ text }) => `${text.slice(0, MAX_FAULT_CHARACTERS).toWellFormed()}.`)
    .join(' ');
}

function* faultsInLists(
  given: unknown,
  value: unknown,
  path: PropertyKey[],
): Generator<z.core.$ZodIssue> {
  const schema = unwrapped(given);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      for (const issue of z.safeParse(schema.element, item).error?.issues ?? []) {
        yield { ...issue, path: [...path, index, ...issue.path] };
      }
    }
  } else if (schema instanceof z.ZodObject && typeof value === 'object' && value !== null) {
    for (const [key, member] of Object.entries(value)) {
      yield* faultsInLists(schema.shape[key], member, [...path, key]);
    }
  }
}

/**
 * The first faults in a body's lists, if those alone are as many as can be told. Given such a body
 * whole, a schema would collect every fault, and each weighs far more than its item.
 */
export function manyFaultsInLists(schema: z.ZodType, body: unknown): z.core.$ZodIssue[] | null {
  const faults = faultsInLists(schema, body, []).take(MAX_FAULTS_TOLD).toArray();
  return faults.length === MAX_FAULTS_TOLD ? faults : null;
}
