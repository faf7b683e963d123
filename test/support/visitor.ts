import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';

export const sha256 = (bytes: Buffer) => hash('sha256', bytes, 'hex');

export interface Visit {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** The source address. Each 127.0.N.1 is a network of its own. */
  from?: string;
  /** For the whole exchange, the body included. */
  deadlineMs?: number;
}

export const ANOTHER_NETWORK = '127.0.9.1';

/** An answer whose body stays unread, and so holds the transfer open, until it is asked for. */
export class Reply {
  readonly #message: IncomingMessage;
  readonly #pieces: AsyncIterator<Buffer>;
  readonly #received: Buffer[] = [];
  length = 0;
  /** Whether the body ended before its Content-Length. */
  broken = false;

  constructor(message: IncomingMessage) {
    this.#message = message.on('error', () => {});
    this.#pieces = message[Symbol.asyncIterator]();
  }

  get status() {
    return this.#message.statusCode!;
  }

  get headers() {
    return this.#message.headers;
  }

  get received() {
    return Buffer.concat(this.#received);
  }

  /** Reads until at least `total` bytes have come in all, or the body ends. */
  async read(total = Infinity) {
    try {
      while (this.length < total) {
        const { done, value } = await this.#pieces.next();
        if (done) break;
        this.#received.push(value);
        this.length += value.length;
      }
    } catch {
      this.broken = true;
    }
    return this;
  }

  async bytes() {
    return (await this.read()).received;
  }

  async text() {
    return (await this.bytes()).toString();
  }

  /** All that has reached this end, read or not, from the kernel's table of sockets. */
  async arrivedBytes() {
    const { localPort, bytesRead } = this.#message.socket;
    const port = localPort!.toString(16).toUpperCase().padStart(4, '0');
    const row = new RegExp(`: \\w+:${port} \\S+ 01 \\w+:(\\w+)`);
    return bytesRead + parseInt(row.exec(await readFile('/proc/net/tcp', 'utf8'))![1], 16);
  }

  /** Closes the connection, and returns what had been read. */
  drop() {
    this.#message.destroy();
    return this.received;
  }
}

/** One request on a connection of its own. The path goes out exactly as written. */
export async function visit(url: string, options: Visit = {}) {
  const { method, headers, body, from, deadlineMs = 120_000 } = options;
  const { origin, protocol } = new URL(url);
  const { request } = protocol === 'https:' ? https : http;
  const path = url.slice(origin.length);
  const signal = AbortSignal.timeout(deadlineMs);
  const sent = request(origin, { path, method, headers, localAddress: from, agent: false, signal });
  const [message] = await once(sent.end(body), 'response');
  sent.on('error', () => {});
  return new Reply(message);
}

export async function page(url: string, options?: Visit) {
  const reply = await visit(url, options);
  return { status: reply.status, headers: reply.headers, text: await reply.text() };
}

export const nonceIn = (html: string) => /name="nonce" value="(\w+)"/.exec(html)![1];

/** Posts the form. On a 303, `fileUrl` is the attempt's URL. */
export async function postClaim(
  url: string,
  { nonce, ...options }: Visit & { nonce?: string } = {},
) {
  const answer = await page(url, {
    ...options,
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded', ...options.headers },
    body: nonce && `nonce=${nonce}`,
  });
  const { location, 'set-cookie': cookies } = answer.headers;
  return { ...answer, fileUrl: new URL(url).origin + location, cookie: cookies?.[0].split(';')[0] };
}

/** The attempt's URL, for a claim that must win. */
export async function claimed(url: string, options?: Visit) {
  const { status, fileUrl } = await postClaim(url, options);
  if (status !== 303) throw new Error(`The claim got ${status}`);
  return fileUrl;
}

export async function download(url: string) {
  return (await visit(await claimed(url))).bytes();
}

export const range = (start: number, last: number | '' = '') => ({
  headers: { range: `bytes=${start}-${last}` },
});
