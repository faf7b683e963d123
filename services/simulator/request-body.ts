import type { IncomingMessage } from 'node:http';
import type { Middleware, ParameterizedContext } from 'koa';
import type { z } from 'zod';
import { schemaFaults } from '../platform/schema-faults.ts';
import { Refusal } from './telegram/refusal.ts';

export const MAX_BODY_BYTES = 1 << 20;

export async function readBody(
  request: IncomingMessage,
  maxBytes = MAX_BODY_BYTES,
): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    sizeBytes += chunk.length;
    if (sizeBytes > maxBytes) break;
    chunks.push(chunk);
  }
  if (sizeBytes <= maxBytes) return Buffer.concat(chunks);
  request.resume();
  throw new Refusal(413, 'Request Entity Too Large');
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

/** Answers a refusal in the Bot API's form, which the simulator's own calls share. */
export const answerRefusals: Middleware = async (ctx, next) => {
  try {
    await next();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    ctx.status = error.status;
    ctx.body = error.toJSON();
    if (error.retryAfter !== undefined) ctx.set('retry-after', String(error.retryAfter));
  }
};
