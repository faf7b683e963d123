import { once } from 'node:events';
import {
  connect,
  createServer,
  type AddressInfo,
  type NetConnectOpts,
  type Socket,
} from 'node:net';
import { INTERNET_ADDRESS } from '../rig/layout.ts';

/** Not `pipeline`: once one side has closed, it drops what the other has yet to be sent. */
export function splice(a: Socket, b: Socket) {
  a.on('error', () => b.end()).pipe(b);
  b.on('error', () => a.end()).pipe(a);
}

/** Makes `target` a port of the rig's internet, for as long as this process lasts. Answers its URL. */
export async function relay(target: NetConnectOpts, port = 0): Promise<string> {
  const server = createServer((client) => splice(client.unref(), connect(target).unref()));
  await once(server.listen(port, INTERNET_ADDRESS).unref(), 'listening');
  return `http://${INTERNET_ADDRESS}:${(server.address() as AddressInfo).port}`;
}

/** The address at which a host reaches a server on the rig's loopback. */
export function publish(url: string): Promise<string> {
  const { hostname, port } = new URL(url);
  return relay({ host: hostname, port: Number(port) });
}
