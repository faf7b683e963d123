import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { connect, isIPv6, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { withoutBrackets } from '../http/without-brackets.ts';

/** Opens a connection, or rejects. The signal gives up the attempt, not an open connection. */
export type Dial = (host: string, port: number, signal: AbortSignal) => Promise<Socket>;

export const dialTcp: Dial = async (host, port, signal) => {
  const socket = connect({ host, port, noDelay: true, allowHalfOpen: true });
  try {
    await once(socket, 'connect', { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
};

/** Asks the operator's proxy for a tunnel to the address. It never hears the name to resolve it. */
export function throughUpstream(proxyUrl: string, dial: Dial): Dial {
  const { hostname, port: proxyPort, username, password } = new URL(proxyUrl);
  const credentials = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
  return async (address, port, signal) => {
    const socket = await dial(withoutBrackets(hostname), Number(proxyPort || 80), signal);
    const path = `${isIPv6(address) ? `[${address}]` : address}:${port}`;
    const asking = request({
      method: 'CONNECT',
      path,
      headers: {
        host: path,
        connection: 'keep-alive',
        ...(username && { 'proxy-authorization': `Basic ${credentials}` }),
      },
      createConnection: () => socket,
    });
    // Hanging up on a silent proxy raises an error after the wait for it has ended.
    asking.on('error', () => {});
    try {
      const answer = await once(asking.end(), 'connect', { signal });
      const [{ statusCode }, , head] = answer as [IncomingMessage, Socket, Buffer];
      if (statusCode !== 200) throw new Error('The upstream proxy refused');
      socket.unshift(head);
      return socket;
    } catch (error) {
      socket.destroy();
      throw error;
    }
  };
}
