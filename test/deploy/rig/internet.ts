import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { packagePath } from '../../../services/platform/package-path.ts';
import { call } from '../../support/api.ts';
import { startDaemon } from './daemon.ts';
import { ALERT_BOT, BOT, CA, INTERNET_ADDRESS, PUBLIC_URL, SITE, TELEGRAM } from './layout.ts';
import type { Layout } from './layout.ts';

/** Pebble really fetches each challenge from the VPS's port 80. Returns the CAs to trust. */
export async function startPebble(layout: Layout): Promise<string> {
  const [certificate, privateKey, config] = ['pem', 'key', 'json'].map((kind) =>
    join(layout.dir, `pebble.${kind}`),
  );
  await $`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30
    -subj /CN=${CA.host} -addext subjectAltName=DNS:${CA.host}
    -out ${certificate} -keyout ${privateKey}`;
  const pebble = {
    listenAddress: `${INTERNET_ADDRESS}:${CA.port}`,
    managementListenAddress: `${INTERNET_ADDRESS}:${CA.managementPort}`,
    certificate,
    privateKey,
    httpPort: 80,
    tlsPort: 443,
  };
  await writeFile(config, JSON.stringify({ pebble }));

  const rootUrl = `https://${CA.host}:${CA.managementPort}/roots/0`;
  const root = await startDaemon(layout, {
    name: 'pebble',
    command: ['pebble', '-config', config],
    env: { PEBBLE_VA_NOSLEEP: '1' },
    ready: () => $`curl --fail --silent --max-time 5 --cacert ${certificate} ${rootUrl}`,
  });
  const trusted = `${await readFile(certificate, 'utf8')}${root.stdout}\n`;
  await writeFile(layout.caFile, trusted);
  return trusted;
}

export async function startTelegram(layout: Layout, caCertificate: string) {
  const monitoring = { host: '127.0.0.1', port: 9000 };
  const settings = {
    listen: { host: INTERNET_ADDRESS, port: TELEGRAM.port },
    monitoring,
    publicUrl: PUBLIC_URL,
    bot: BOT,
    alertBot: ALERT_BOT,
    paced: false,
    caCertificate,
    sampleSite: {
      listen: { host: SITE.host, port: SITE.port },
      cacheDir: join(layout.dir, 'sample-media'),
      ffmpeg: 'ffmpeg',
    },
  };
  await startDaemon(layout, {
    name: 'telegram',
    command: [process.execPath, packagePath('services/simulator/main.ts')],
    env: { TALON_SETTINGS: JSON.stringify(settings) },
    ready: async () => (await call(`http://127.0.0.1:${monitoring.port}/readyz`)).status === 200,
  });
}
