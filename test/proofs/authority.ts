import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { execa } from 'execa';
import { temporaryDir } from '../support/lifetime.ts';

const CONFIG = `
[tsa]
default_tsa = own
[own]
serial = serial
signer_cert = tsa.pem
signer_key = tsa.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
ess_cert_id_alg = sha256
`;

/** An RFC 3161 authority on loopback, played by `openssl ts`. */
export async function startAuthority(held: AsyncDisposableStack) {
  const cwd = await temporaryDir(held);
  const openssl = (line: string, ...more: string[]) =>
    execa('openssl', [...line.split(' '), ...more], { cwd });
  const certify = (name: string, ...more: string[]) =>
    openssl(
      `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout ${name}.key -out ${name}.pem`,
      ...['-subj', `/CN=Example ${name}`, ...more],
    );
  await certify('root');
  await certify('other');
  await certify(
    'tsa',
    ...['-CA', 'root.pem', '-CAkey', 'root.key', '-addext', 'basicConstraints=CA:false'],
    ...['-addext', 'extendedKeyUsage=critical,timeStamping'],
  );
  await writeFile(join(cwd, 'tsa.conf'), CONFIG);

  const state = { replays: false };
  const server = createServer(async (request, response) => {
    await writeFile(join(cwd, 'query'), await buffer(request));
    if (!state.replays) await openssl('ts -reply -config tsa.conf -queryfile query -out reply');
    response.end(await readFile(join(cwd, 'reply')));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  held.use(server);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    rootFile: join(cwd, 'root.pem'),
    otherRootFile: join(cwd, 'other.pem'),
    /** With `replays`, it answers every query with its last reply. */
    state,
    async opensslVerifies(text: string, reply: Buffer) {
      await writeFile(join(cwd, 'data'), text);
      await writeFile(join(cwd, 'given'), reply);
      const { stdout } = await openssl('ts -verify -data data -in given -CAfile root.pem');
      return stdout.includes('Verification: OK');
    },
  };
}
