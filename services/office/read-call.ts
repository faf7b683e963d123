import type { RouterContext } from '@koa/router';
import type { Context } from 'koa';
import { z } from 'zod';
import type { Permit } from '../domain/access/principal.ts';
import { chunksOf, type UploadBody } from '../domain/documents/upload-limits.ts';
import { excessInJson, type JsonLimits } from '../platform/http/json-limits.ts';
import { manyFaultsInLists, tellFaults } from './first-faults.ts';
import type { Operation } from './operation.ts';
import { InputProblem, Problem, type ProblemKind } from './problems.ts';
import { SMALL_BODY_BYTES, wholeBody } from './whole-body.ts';

/** The largest plan has about 120,000 values, and its longest string is a manifest in base64. */
export const JSON_LIMITS: JsonLimits = {
  depth: 8,
  values: 200_000,
  listItems: 20_000,
  objectMembers: 50,
  stringBytes: 6 * 1024 * 1024,
};
export const NOTHING = z.strictObject({});

export function parse<S extends z.ZodType>(
  schema: S,
  value: unknown,
  kind: ProblemKind,
): z.output<S> {
  const faults = manyFaultsInLists(schema, value);
  if (faults) throw new InputProblem(kind, tellFaults(faults), faults);
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new InputProblem(kind, tellFaults(result.error.issues), result.error.issues);
}

export const isOptional = (body: z.ZodType): boolean => body.safeParse(undefined).success;

/** Content-Type is ignored: curl calls everything a form, and a key cannot be sent cross-site. */
async function readJson(
  sent: UploadBody,
  body: z.ZodType,
  limit = SMALL_BODY_BYTES,
): Promise<unknown> {
  const bytes = await wholeBody(sent, limit);
  return bytes.length === 0 && isOptional(body) ? undefined : parseJson(bytes);
}

export function parseJson(bytes: Uint8Array): unknown {
  const excess = excessInJson(bytes, JSON_LIMITS);
  if (excess) throw new Problem('invalid-request', `The body has ${excess}, which no call takes.`);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Problem('malformed-json', `Expected JSON in UTF-8: ${(error as Error).message}.`);
  }
}

export const bodyOf = ({ req, request }: Context): UploadBody => ({
  chunks: chunksOf(req),
  declaredBytes: request.length,
});

/** Stored as it came, such a body would reach the client as a broken file. */
function refuseWrappedFile(ctx: RouterContext): void {
  const encoding = ctx.get('content-encoding');
  if (ctx.is('multipart/form-data') || !['', 'identity'].includes(encoding)) {
    throw new Problem(
      'wrapped-file',
      'Send the file itself as the body, not in a form and not compressed: curl --data-binary @FILE.',
    );
  }
}

/** Checks a request against its operation's schemas. A file is left unread. */
export async function readCall(
  { params, query, body, maxBodyBytes, takesFile }: Operation,
  ctx: RouterContext,
  permit: Permit,
): Promise<Parameters<Operation['handle']>[0]> {
  if (takesFile) refuseWrappedFile(ctx);
  // A script's first page is often `?after=`.
  const { after, ...others } = ctx.query;
  return {
    params: parse(params ?? NOTHING, ctx.params, 'unknown-route'),
    query: parse(query ?? NOTHING, after ? ctx.query : others, 'invalid-request'),
    body: body && parse(body, await readJson(bodyOf(ctx), body, maxBodyBytes), 'invalid-request'),
    file: bodyOf(ctx),
    permit,
  };
}
