import { once } from 'node:events';
import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import getRawBody, { type RawBodyError } from 'raw-body';
import { CommandError } from '../platform/terminal/command-error.ts';
import { CHECK_URL } from './advice.ts';
import { loopbackAgent } from './plain-http.ts';

/** Resolves once the chunk has left, so that its buffer may be filled again. */
export type WriteChunk = (chunk: Uint8Array) => Promise<void>;

export interface Body {
  type: string;
  sizeBytes: number;
  /** May be called again, for a retry. */
  send: (write: WriteChunk) => Promise<void>;
}

/** Takes a successful answer that is too large to hold. */
export type Save = (body: IncomingMessage) => Promise<void>;

export interface Extras {
  body?: Body;
  save?: Save;
  /** How long the server may say nothing. */
  silenceMs?: number;
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** Long enough for a slow disk to sync a large file. */
const SILENCE_MS = 120_000;
/** Several times the plan of the largest batch, which is the longest answer. */
const MAX_ANSWER_MIB = 64;

async function readAnswer(response: IncomingMessage, { origin }: URL): Promise<string> {
  const limit = MAX_ANSWER_MIB * 2 ** 20;
  const bytes = await getRawBody(response, { limit }).catch((error: RawBodyError) => {
    response.destroy();
    if (error.status !== 413) throw error;
    const found = `${origin} answered with over ${MAX_ANSWER_MIB} MiB, as Talon's API never does.`;
    throw new CommandError('not-talon', found, CHECK_URL);
  });
  return bytes.toString();
}

/**
 * One request and its answer. Not `fetch`: that cannot send a file through one small buffer, and
 * loses a refusal that comes while the body is still leaving. A redirect is never followed, so the
 * key goes to `url` alone.
 */
export async function exchange(
  method: string,
  url: URL,
  headers: OutgoingHttpHeaders,
  { body, save, silenceMs = SILENCE_MS }: Extras = {},
): Promise<Answer> {
  const isTls = url.protocol === 'https:';
  const transport = await (isTls ? import('node:https') : import('node:http'));
  const request = transport.request(url, {
    method,
    agent: isTls ? undefined : loopbackAgent,
    timeout: silenceMs,
    headers: {
      ...headers,
      ...(body && { 'content-type': body.type, 'content-length': body.sizeBytes }),
    },
  });
  request.on('timeout', () => request.destroy(new Error(`silence for ${silenceMs / 1000} s`)));
  const answered = once(request, 'response') as Promise<[IncomingMessage]>;
  // After the answer, an error can only concern the part of the body that nobody wants.
  request.on('error', () => {});

  // A write that fails stays pending: the request's own error, or the answer, tells why.
  const write: WriteChunk = (chunk) =>
    new Promise((resolve) => request.write(chunk, (error) => error ?? resolve()));
  (body?.send(write) ?? Promise.resolve()).then(
    () => request.end(),
    (error: Error) => request.destroy(error),
  );

  const [response] = await answered;
  // A refusal may come before the body is read. nginx then says "keep-alive" and hangs up all the
  // same, which would fail the next request on this connection.
  if (body && response.statusCode! >= 400) request.shouldKeepAlive = false;
  if (save && response.statusCode === 200) {
    await save(response);
    return { status: 204, headers: {}, text: '' };
  }
  const answer = {
    status: response.statusCode!,
    headers: response.headers,
    text: await readAnswer(response, url),
  };
  if (!request.writableEnded) request.destroy();
  return answer;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
