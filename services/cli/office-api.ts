import { setTimeout as sleep } from 'node:timers/promises';
import { CommandError } from '../platform/terminal/command-error.ts';
import { refusalError, transportError } from './advice.ts';
import { exchange, parseJson, type Body, type Extras, type Save } from './exchange.ts';
import type { FileBody } from './file-body.ts';
import { requirePrivateRoute } from './plain-http.ts';

/** A domain type as JSON carries it. */
export type Wire<T> = {
  [Key in keyof T]: T[Key] extends Date
    ? string
    : Date extends T[Key]
      ? Exclude<T[Key], Date> | string
      : T[Key];
};

type Query = Record<string, string | undefined>;
/** Segments under `/api/v1`. Each is escaped, so an argument cannot lead to another call. */
type Path = readonly string[];

export interface OfficeApi {
  get<T>(path: Path, query?: Query, extras?: Pick<Extras, 'silenceMs'>): Promise<Wire<T>>;
  post<T>(path: Path, json?: object, query?: Query): Promise<Wire<T>>;
  delete(path: Path): Promise<void>;
  upload<T>(path: Path, query: Query, file: FileBody): Promise<Wire<T>>;
  download(path: Path, save: Save, call?: { method?: string; query?: Query }): Promise<void>;
  /** The list called `member` of each page, to the last. */
  pages<T>(path: Path, member: string, query?: Query): AsyncIterable<Wire<T>[]>;
}

interface Access {
  url: string | undefined;
  apiKey: string | undefined;
}

const PAGE_SIZE = '1000';
/** A smaller file costs less to send again than the requests that would let it resume. */
const RESUMABLE_FROM_BYTES = 8 * 1024 * 1024;
const MAX_TRIES = 6;
const MAX_PAUSE_SECONDS = 30;

function checkAccess(access: Access): { origin: string; apiKey: string } {
  const [url, apiKey] = [access.url?.trim(), access.apiKey?.trim()];
  if (!url || !apiKey) {
    const missing = [!url && 'TALON_URL', !apiKey && 'TALON_API_KEY'].filter(Boolean);
    throw new CommandError(
      'no-access',
      `${missing.join(' and ')} ${missing.length > 1 ? 'are' : 'is'} not set.`,
      'Type: export TALON_URL=https://<your domain> TALON_API_KEY=<key>. ' +
        "For the demo they are publicUrl and apiKey in its folder's stack.json.",
    );
  }
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    const advice = 'Give it with its scheme: export TALON_URL=https://<your domain>';
    throw new CommandError('no-access', 'TALON_URL is not an http or https address.', advice);
  }
  requirePrivateRoute(parsed);
  if (!/^[!-~]+$/.test(apiKey)) {
    const found = 'TALON_API_KEY holds characters that no key has.';
    throw new CommandError('no-access', found, 'Copy it again: a key is 32 letters and digits.');
  }
  return { origin: parsed.origin, apiKey };
}

function jsonBody(json: object): Body {
  const bytes = Buffer.from(JSON.stringify(json));
  return { type: 'application/json', sizeBytes: bytes.length, send: (write) => write(bytes) };
}

export function connectOffice(access: Access): OfficeApi {
  const { origin, apiKey } = checkAccess(access);
  const headers = { authorization: `Bearer ${apiKey}`, 'user-agent': 'talon-cli' };

  async function call<T>(
    method: string,
    path: Path,
    query: Query = {},
    extras?: Extras & { headers?: object },
  ): Promise<T> {
    const url = new URL(`/api/v1/${path.map(encodeURIComponent).join('/')}`, origin);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, value);
    }
    for (let tries = 1; ; tries += 1) {
      const answer = await exchange(method, url, { ...headers, ...extras?.headers }, extras).catch(
        (error: Error) => {
          throw error instanceof CommandError ? error : transportError(error, origin);
        },
      );
      // Only a 429 proves that nothing was done. After any other failure a retry could do it twice.
      if (answer.status === 429 && tries < MAX_TRIES) {
        await sleep(
          1000 * Math.min(Number(answer.headers['retry-after']) || tries, MAX_PAUSE_SECONDS),
        );
        continue;
      }
      const json = parseJson(answer.text);
      if (answer.status === 204 || (answer.status < 300 && json)) return json as T;
      throw refusalError(answer.status, json, origin);
    }
  }

  return {
    get: (path, query, extras) => call('GET', path, query, extras),
    post: (path, json, query) => call('POST', path, query, { body: json && jsonBody(json) }),
    delete: (path) => call('DELETE', path),
    async upload(path, query, file) {
      if (file.sizeBytes < RESUMABLE_FROM_BYTES)
        return call('POST', path, query, { body: file.from(0) });
      const { withResumableUpload } = await import('./resumable-upload.ts');
      const about = { client: path[0] === 'clients' ? path[1] : undefined, sending: query.sending };
      return withResumableUpload({ origin, headers }, file, about, (id) =>
        call('POST', path, query, { headers: { 'talon-upload': id } }),
      );
    },
    download: (path, save, { method = 'POST', query } = {}) => call(method, path, query, { save }),
    async *pages<T>(path: Path, member: string, query?: Query) {
      let after = query?.after;
      do {
        const page = await call<Record<string, unknown> & { next: string | null }>('GET', path, {
          ...query,
          after,
          limit: PAGE_SIZE,
        });
        yield page[member] as Wire<T>[];
        after = page.next ?? undefined;
      } while (after !== undefined);
    },
  };
}
