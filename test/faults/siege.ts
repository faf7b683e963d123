import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { connect as connectTls, createSecureContext, type SecureContext } from 'node:tls';
import { inTurns } from '../support/in-turns.ts';

const AT_ONCE = 50;

/** As much as nginx takes of a request's headers, without their end. */
export const UNFINISHED_HEADERS = `GET / HTTP/1.1\r\n${`X-Padding: ${'x'.repeat(8_000)}\r\n`.repeat(2)}`;

export const inWaves = <T>(count: number, job: (number: number) => Promise<T>) =>
  inTurns(count, job, AT_ONCE);

/** Connections to the test's own nginx on loopback. Disposing of it closes them all. */
export class Siege {
  readonly #port: number;
  readonly #tls?: SecureContext;
  readonly #sockets = new Set<Socket>();

  /** With nginx's certificate, it speaks TLS. */
  constructor(url: string, certificate?: string) {
    if (certificate) this.#tls = createSecureContext({ ca: certificate });
    this.#port = Number(new URL(url).port);
  }

  /** A bare TCP connection, which may or may not come about. */
  dial(from: string) {
    return this.#keep(connect({ host: '127.0.0.1', port: this.#port, localAddress: from }));
  }

  /** Says so much, and then nothing more. */
  async say(from: string, text: string) {
    let socket = this.dial(from);
    await once(socket, 'connect');
    if (this.#tls) {
      socket = this.#keep(connectTls({ socket, host: '127.0.0.1', secureContext: this.#tls }));
      await once(socket, 'secureConnect');
    }
    await new Promise((resolve) => socket.write(text, resolve));
  }

  [Symbol.dispose]() {
    for (const socket of this.#sockets) socket.destroy();
  }

  #keep(socket: Socket) {
    this.#sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
  }
}
