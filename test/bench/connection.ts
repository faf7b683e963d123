import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, type TLSSocket } from 'node:tls';

const DEADLINE_MS = 120_000;
const MIN_PAUSE_MS = 250;

interface Call {
  method?: string;
  headers?: string[];
  body?: string;
  status?: number;
  /** Reads no faster than this. */
  bytesPerSecond?: number;
  /** Takes each piece of the body, whose memory is used again as soon as it returns. */
  sink?: { update(piece: Buffer): unknown };
}

/**
 * A keep-alive connection that reads into one buffer and copies nothing. It knows just enough HTTP
 * for answers with a length: curl spends twice as long on a small file as nginx does.
 */
export class Connection {
  readonly #socket: TLSSocket;
  readonly #host: string;
  /** False stops the reading until `resume`. */
  #take: (piece: Buffer) => boolean | void;
  #fail: (error: Error) => void;

  static async open(url: string) {
    const connection = new Connection(new URL(url));
    await once(connection.#socket, 'secureConnect');
    return connection;
  }

  constructor({ host, hostname, port }: URL) {
    const buffer = Buffer.alloc(65_536);
    const callback = (length: number) => this.#take(buffer.subarray(0, length));
    this.#host = host;
    this.#socket = connect({ host: hostname, port: Number(port), onread: { buffer, callback } })
      .setTimeout(DEADLINE_MS, () => this.close())
      .on('error', (error) => this.#fail?.(error))
      .on('close', () => this.#fail?.(new Error('The connection closed before the whole answer')));
  }

  async call(path: string, call: Call) {
    const { method = 'GET', headers = [], body = '', status = 200, sink, bytesPerSecond } = call;
    const startedAt = performance.now();
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    let head = '';
    let received = 0;
    let sizeBytes: number;
    const header = (name: string) =>
      [...head.matchAll(new RegExp(`^${name}: (.*)`, 'gim'))].map((match) => match[1]);

    this.#fail = reject;
    this.#take = (piece) => {
      // nginx sends the head in one TLS record.
      if (!head) {
        head = piece.toString('latin1', 0, piece.indexOf('\r\n\r\n') + 4);
        sizeBytes = Number(header('content-length')[0]);
        if (Number.isNaN(sizeBytes)) return reject(new Error('An answer without a length'));
        piece = piece.subarray(head.length);
      }
      sink?.update(piece);
      received += piece.length;
      if (received >= sizeBytes) return resolve();
      const aheadMs = bytesPerSecond
        ? (received / bytesPerSecond) * 1000 - (performance.now() - startedAt)
        : 0;
      if (aheadMs < MIN_PAUSE_MS) return;
      setTimeout(() => this.#socket.resume(), aheadMs);
      return false;
    };
    if (this.#socket.destroyed) throw new Error('The connection was not kept alive');
    const lines = [`${method} ${path} HTTP/1.1`, `Host: ${this.#host}`, ...headers];
    if (body) lines.push(`Content-Length: ${Buffer.byteLength(body)}`);
    this.#socket.write([...lines, '', body].join('\r\n'));
    await promise;
    assert.equal(Number(head.split(' ', 2)[1]), status, 'the status');
    return { header, received };
  }

  close() {
    this.#socket.destroy();
  }
}
