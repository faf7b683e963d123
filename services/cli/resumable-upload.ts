import { hash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import type { OutgoingHttpHeaders } from 'node:http';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Upload, type DetailedError, type HttpRequest, type HttpStack } from 'tus-js-client';
import { CommandError } from '../platform/terminal/command-error.ts';
import { refusalError, transportError } from './advice.ts';
import { exchange, parseJson, type Body } from './exchange.ts';
import type { FileBody } from './file-body.ts';

/** About two minutes in all. The count starts again whenever a byte gets through. */
const RETRY_DELAYS_MS = [0, 1_000, 2_000, 4_000, 8_000, 15_000, 30_000, 30_000, 30_000];
const PASSING_STATUSES = [409, 423, 429, 500, 502, 503, 504];

export interface Line {
  origin: string;
  headers: OutgoingHttpHeaders;
}

/** The library speaks tus, and `exchange` carries it. Whatever `Location` says, the key goes to `origin` alone. */
function httpStackOf({ origin, headers: own }: Line): HttpStack {
  function createRequest(method: string, url: string): HttpRequest {
    const headers: Record<string, string> = {};
    return {
      getMethod: () => method,
      getURL: () => url,
      setHeader: (name, value) => void (headers[name] = value),
      getHeader: (name) => headers[name],
      setProgressHandler: () => {},
      abort: () => Promise.resolve(),
      getUnderlyingObject: () => undefined,
      async send(body?: Body) {
        const answer = await exchange(
          method,
          new URL(origin + new URL(url).pathname),
          { ...own, ...headers },
          body ? { body } : {},
        );
        return {
          getStatus: () => answer.status,
          getHeader: (name) => answer.headers[name.toLowerCase()]?.toString(),
          getBody: () => answer.text,
          getUnderlyingObject: () => answer,
        };
      },
    };
  }
  return { createRequest, getName: () => 'talon' };
}

/** Where a later run finds the upload of the same file. A home that cannot be written only loses that. */
function bookmarkOf({ origin, headers }: Line, file: FileBody, metadata: object): string {
  const name = hash('sha256', JSON.stringify([origin, headers, file.identity, metadata]));
  return join(homedir(), '.cache', 'talon', 'uploads', name);
}

/** Uploads a file for the office to hold, and has `use` name it in a call. */
export async function withResumableUpload<T>(
  line: Line,
  file: FileBody,
  { client, sending }: { client?: string | undefined; sending?: string | undefined },
  use: (id: string) => Promise<T>,
): Promise<T> {
  const endpoint = `${line.origin}/api/v1/uploads`;
  const bookmark = bookmarkOf(line, file, { client });
  const knownId = await readFile(bookmark, 'utf8').catch(() => '');
  let saved = Promise.resolve();
  const id = await new Promise<string>((resolve, reject) => {
    const idOf = (): string => upload.url!.split('/').at(-1)!;
    const upload: Upload = new Upload(Buffer.alloc(0), {
      endpoint,
      uploadUrl: knownId ? `${endpoint}/${encodeURIComponent(knownId)}` : null,
      metadata: { hold: 'true', ...(client && { client }), ...(sending && { sending }) },
      httpStack: httpStackOf(line),
      fileReader: {
        openFile: () =>
          Promise.resolve({
            size: file.sizeBytes,
            slice(start) {
              const rest = file.from(start);
              return Promise.resolve({
                value: { ...rest, type: 'application/offset+octet-stream', size: rest.sizeBytes },
                done: true,
              });
            },
            close: () => {},
          }),
      },
      fingerprint: () => Promise.resolve(''),
      retryDelays: RETRY_DELAYS_MS,
      onShouldRetry({ originalResponse, causingError }) {
        const status = originalResponse?.getStatus();
        if (status === undefined)
          return upload.url !== null && !(causingError instanceof CommandError);
        return PASSING_STATUSES.includes(status);
      },
      // The library takes any refusal of a HEAD for a lost upload, and would start from the first byte.
      onAfterResponse(request, response) {
        if (request.getMethod() === 'HEAD' && PASSING_STATUSES.includes(response.getStatus()))
          throw new Error(`status ${response.getStatus()}`);
      },
      onUploadUrlAvailable() {
        saved = mkdir(dirname(bookmark), { recursive: true, mode: 0o700 })
          .then(() => writeFile(bookmark, idOf()))
          .catch(() => {});
      },
      onSuccess: () => resolve(idOf()),
      onError(error) {
        const { originalResponse: answer, causingError } = error as Partial<DetailedError>;
        if (answer)
          reject(refusalError(answer.getStatus(), parseJson(answer.getBody()), line.origin));
        else
          reject(
            causingError instanceof CommandError
              ? causingError
              : transportError(causingError ?? error, line.origin),
          );
      },
    });
    upload.start();
  });
  await saved;
  // It refuses a file that has changed since its first byte was read.
  await file.sha256();
  const result = await use(id);
  await rm(bookmark, { force: true }).catch(() => {});
  return result;
}
