import type { IncomingMessage } from 'node:http';
import type { ParameterizedContext } from 'koa';
import getRawBody, { type RawBodyError } from 'raw-body';
import type { z } from 'zod';
import { schemaFaults } from '../platform/config/schema-faults.ts';
import { Refusal } from './telegram/refusal.ts';

export const MAX_BODY_BYTES = 1 << 20;

export function readBody(request: IncomingMessage, maxBytes = MAX_BODY_BYTES): Promise<Buffer> {
  return getRawBody(request, { limit: maxBytes }).catch((error: RawBodyError) => {
    if (error.status !== 413) throw error;
    // A sender that is still writing would not get to read the refusal.
    request.resume();
    throw Refusal.tooLarge();
  });
}

export function parseJson(text: string, complaint: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw Refusal.badRequest(complaint);
  }
}

export function check<S extends z.ZodType>(schema: S, value: unknown, lead = ''): z.output<S> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = schemaFaults(result.error).map(({ text }) => text);
  throw Refusal.badRequest(lead + faults.join('; '));
}

export async function readJson<S extends z.ZodType>(
  ctx: ParameterizedContext,
  schema: S,
): Promise<z.output<S>> {
  const text = (await readBody(ctx.req)).toString() || '{}';
  return check(schema, parseJson(text, 'the body is not JSON'));
}
