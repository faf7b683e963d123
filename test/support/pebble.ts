import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { get } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { reserveFreePort } from '../../infra/local/ports.ts';
import { makeCertificate } from './certificates.ts';
import { heldBy, temporaryDir, type Lifetime } from './lifetime.ts';
import { waitFor } from './wait.ts';

/** Let's Encrypt's test CA on loopback. It validates for real, at `httpPort`. */
export async function startPebble(t: Lifetime, { lifetimeSeconds = 90 * 86_400 } = {}) {
  const held = heldBy(t);
  const dir = await temporaryDir(held);
  const [port, managementPort, httpPort] = [
    await reserveFreePort(held),
    await reserveFreePort(held),
    await reserveFreePort(held),
  ];
  const own = await makeCertificate('IP:127.0.0.1');
  const [pem, config] = [join(dir, 'pebble.pem'), join(dir, 'pebble.json')];
  await writeFile(pem, own.key + own.certificate);
  const pebble = {
    listenAddress: `127.0.0.1:${port}`,
    managementListenAddress: `127.0.0.1:${managementPort}`,
    certificate: pem,
    privateKey: pem,
    httpPort,
    certificateValidityPeriod: lifetimeSeconds,
  };
  await writeFile(config, JSON.stringify({ pebble }));

  const child = spawn('setpriv', ['--pdeathsig=SIGKILL', 'pebble', '-config', config], {
    env: { PATH: process.env.PATH, PEBBLE_VA_NOSLEEP: '1', PEBBLE_AUTHZREUSE: '0' },
  });
  const exited = once(child, 'exit');
  held.defer(async () => void (child.kill() && (await exited)));
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));

  const root = await Promise.race([
    exited.then(() => Promise.reject(new Error(`pebble (Debian's package) has ended: ${log}`))),
    waitFor(async () => {
      const request = get(`https://127.0.0.1:${managementPort}/roots/0`, { ca: own.certificate });
      return text((await once(request, 'response'))[0]);
    }, 'pebble'),
  ]);
  return {
    acme: {
      directoryUrl: `https://127.0.0.1:${port}/dir`,
      caCertificate: own.certificate + root,
      httpPort,
    },
    orders: () => log.match(/Added order/g)?.length ?? 0,
    accounts: () => log.match(/accounts in memory/g)?.length ?? 0,
  };
}
