import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import type { RouterContext } from '@koa/router';
import getRawBody, { type RawBodyError } from 'raw-body';
import { z } from 'zod';
import type { Permit } from '../domain/access/principal.ts';
import { UploadRefusedError } from '../domain/documents/upload-limits.ts';
import { releaseAsConsumed } from '../platform/release-buffers.ts';
import { schemaFaults } from '../platform/schema-faults.ts';
import type { Operation } from './operation.ts';
import { Problem, type ProblemKind } from './problems.ts';

const MAX_JSON_BYTES = 64 * 1024;
const MAX_FAULTS_TOLD = 10;
export const NOTHING = z.strictObject({});

export function parse<S extends z.ZodType>(
  schema: S,
  value: unknown,
  kind: ProblemKind,
): z.output<S> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = schemaFaults(result.error).slice(0, MAX_FAULTS_TOLD);
  throw new Problem(kind, faults.map(({ text }) => `${text}.`).join(' '));
}

export function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  const length = request.headers['content-length'];
  return getRawBody(request, { length, limit }).catch(({ status }: RawBodyError) => {
    throw status === 413
      ? new Problem('too-large', `This body may have up to ${limit} bytes.`)
      : new Problem('cut-short', 'The connection ended before the body did.');
  });
}

export const isOptional = (body: z.ZodType): boolean => body.safeParse(undefined).success;

/** Content-Type is ignored: curl calls everything a form, and a key cannot be sent cross-site. */
async function readJson(
  request: IncomingMessage,
  body: z.ZodType,
  limit = MAX_JSON_BYTES,
): Promise<unknown> {
  const bytes = await readBody(request, limit);
  return bytes.length === 0 && isOptional(body) ? undefined : parseJson(bytes);
}

export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Problem('malformed-json', `Expected JSON in UTF-8: ${(error as Error).message}.`);
  }
}

export async function* chunksOf(request: Readable): AsyncGenerator<Uint8Array> {
  try {
    // The socket has to outlive a refusal midway, to carry it.
    yield* releaseAsConsumed<Uint8Array>(request.iterator({ destroyOnReturn: false }));
  } catch {
    throw new UploadRefusedError('cut-short');
  }
}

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
    body: body && parse(body, await readJson(ctx.req, body, maxBodyBytes), 'invalid-request'),
    file: { chunks: chunksOf(ctx.req), declaredBytes: ctx.request.length },
    permit,
  };
}
