// Needs root, and iptables and iproute2. The machine's own network and firewall are not touched.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { CONNECTIONS_PER_ADDRESS } from '../../infra/host/connection-limit.ts';
import { startNginx } from '../infra/nginx-alone.ts';
import { sampleDeployment } from '../infra/sample-deployment.ts';
import { containerLimitMiB, peakMiB } from './memory-limits.ts';
import { inWaves, Siege, UNFINISHED_HEADERS } from './siege.ts';

t.setTimeout(300_000);

async function besiege(...args: string[]) {
  const script = join(import.meta.dirname, 'unfinished-headers.ts');
  return JSON.parse((await execa('unshare', ['--net', process.execPath, script, ...args])).stdout);
}

t.test('without the rule one address makes 9,000 connections, and cuts no download', async (t) => {
  t.match(await besiege(), { taken: 9_000, isWhole: true });
});

t.test("with the installer's rule, that address stops nobody", async (t) => {
  t.same(await besiege('limited'), {
    taken: CONNECTIONS_PER_ADDRESS,
    newcomerServed: true,
    isWhole: true,
  });
});

t.test('so many TLS connections with the longest headers fit in the memory of nginx', async (t) => {
  const { url, certificate, stateDir, component } = await startNginx(t, sampleDeployment(), {
    tls: true,
  });
  using siege = new Siege(url, certificate);
  await inWaves(CONNECTIONS_PER_ADDRESS, () => siege.say('127.0.20.1', UNFINISHED_HEADERS));
  // One more handshake, by which time nginx has read what came before.
  await siege.say('127.0.20.2', '');
  const peak = peakMiB(Number(await readFile(join(stateDir, 'nginx/nginx.pid'), 'utf8')));
  t.ok(peak < containerLimitMiB(component), `${peak} MiB of ${containerLimitMiB(component)}`);
});
