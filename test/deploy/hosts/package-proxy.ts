import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { INTERNET_ADDRESS } from '../rig/layout.ts';
import { splice } from './relay.ts';

export const PROXY_PORT = 3128;
const PROXY_URL = `http://${INTERNET_ADDRESS}:${PROXY_PORT}`;
const MACHINE_CAS = '/etc/ssl/certs/ca-certificates.crt';
const CAS = '/etc/package-cas.pem';

/** The files that lead apt, npm and pip, and nothing else, to the proxy. */
export const PROXY_FILES = {
  '/etc/apt/apt.conf.d/99proxy': `Acquire::http::Proxy "${PROXY_URL}";\n`,
  '/root/.npmrc': `proxy=${PROXY_URL}\nprefer-offline=true\n`,
  // npm's own setting for this parses the file anew for each of a thousand connections.
  '/etc/environment': `NODE_EXTRA_CA_CERTS=${CAS}\n`,
  '/etc/pip.conf': `[global]\nproxy = ${PROXY_URL}\ncert = ${CAS}\n`,
};
/** They trust whom this machine trusts, in case its way to the packages is a mirror. */
export const PROXY_CAS = { from: MACHINE_CAS, to: CAS };

/** The rig has no way out. This HTTP proxy runs outside it, and lends it one through a socket file. */
export async function startPackageProxy(socketFile: string): Promise<Disposable> {
  const server = createServer((asked, answer) => {
    const onward = request(asked.url!, { method: asked.method, headers: asked.headers }, (got) => {
      pipeline(got, answer.writeHead(got.statusCode!, got.headers), () => {});
    });
    asked.pipe(onward.on('error', () => answer.destroy()));
  });
  server.on('connect', ({ url }, client: Socket) => {
    const { hostname, port } = new URL(`tcp://${url}`);
    client.write('HTTP/1.1 200 Connected\r\n\r\n');
    splice(client, connect(Number(port), hostname));
  });
  await once(server.listen(socketFile), 'listening');
  return { [Symbol.dispose]: () => server.close().closeAllConnections() };
}
