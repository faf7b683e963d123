// Run in a network namespace of its own. Prints what one address's unfinished headers do to others.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { setDefaultCACertificates } from 'node:tls';
import { execa } from 'execa';
import { connectionLimitRule } from '../../infra/host/connection-limit.ts';
import { startNginx } from '../infra/nginx-alone.ts';
import { sampleDeployment } from '../infra/sample-deployment.ts';
import { page, visit } from '../support/visitor.ts';
import { Siege } from './siege.ts';

/** More than an nginx worker has. */
const CONNECTIONS = 9_000;
const AT_ONCE = 500;
const FILE_BYTES = 30_000_000;

const { stdout: interfaces } = await execa('ip', ['-brief', 'link', 'show', 'up']);
if (interfaces !== '') throw new Error('This must run in a new network namespace');
await execa('ip', ['link', 'set', 'lo', 'up']);

await using held = new AsyncDisposableStack();
const lifetime = { teardown: (step) => held.defer(step) };
const nginx = await startNginx(lifetime, sampleDeployment(), { tls: true });
setDefaultCACertificates([nginx.certificate]);
held.use(await nginx.serve('issuer', (_, response) => response.end(Buffer.alloc(FILE_BYTES))));
if (process.argv[2] === 'limited') {
  await execa('iptables', ['-A', ...connectionLimitRule([nginx.port]).split(' ')]);
}

const running = await (await visit(`${nginx.url}/f/running`)).read(1_000_000);
using siege = new Siege(nginx.url);
let taken = 0;
for (let dialled = 0; dialled < CONNECTIONS; dialled += AT_ONCE) {
  const sockets = Array.from({ length: AT_ONCE }, () => siege.dial('127.0.20.1'));
  // The first byte of a TLS handshake, which nginx treats as it does the start of the headers.
  for (const socket of sockets) socket.write(Buffer.of(0x16));
  // A connection on loopback comes about at once, or has been dropped.
  await sleep(200);
  await nextTurn();
  for (const socket of sockets) {
    if (socket.connecting) socket.destroy();
    else taken += 1;
  }
}

const newcomer = await page(`${nginx.url}/f/new`, { method: 'HEAD' }).catch(() => undefined);
const isWhole = (await running.bytes()).length === FILE_BYTES;
console.log(JSON.stringify({ taken, newcomerServed: newcomer?.status === 200, isWhole }));
