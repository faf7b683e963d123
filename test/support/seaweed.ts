import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { execa } from 'execa';
import { reserveFreePort } from '../../infra/local/ports.ts';
import { bucketSettings } from '../../services/domain/store/bucket/settings.ts';
import { mintSecret } from '../../services/platform/secrets.ts';
import { heldBy, temporaryDir, type Lifetime } from './lifetime.ts';
import { waitFor } from './wait.ts';

/** A real S3 server on loopback, with one bucket. Each `newStore` is an empty prefix in it. */
export async function startSeaweed(t: Lifetime) {
  await execa('weed', ['version']).catch(() => {
    throw new Error(
      "This test needs SeaweedFS's `weed` on PATH. Run `micromamba create -y -p ~/seaweedfs " +
        '-c conda-forge seaweedfs`, and add ~/seaweedfs/bin to PATH.',
    );
  });
  const held = heldBy(t);
  const dir = await temporaryDir(held);
  const credentials = { accessKeyId: mintSecret(), secretAccessKey: mintSecret() };
  const identity = {
    name: 'talon',
    credentials: [{ accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey }],
    actions: ['Admin', 'Read', 'Write', 'List'],
  };
  await writeFile(join(dir, 's3.json'), JSON.stringify({ identities: [identity] }));
  const flags: Record<string, string | number | boolean> = {
    dir,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 1024,
    'volume.max': 20,
    'volume.minFreeSpace': '200MiB',
    'filer.localSocket': join(dir, 'filer.sock'),
    s3: true,
    's3.config': join(dir, 's3.json'),
    's3.localSocket': join(dir, 's3.sock'),
    's3.port.iceberg': 0,
  };
  for (const part of ['master', 'volume', 'filer', 's3']) {
    flags[`${part}.port`] = await reserveFreePort(held);
    flags[`${part}.port.grpc`] = await reserveFreePort(held);
  }
  const args = Object.entries(flags).map(([name, value]) => `-${name}=${value}`);
  // It must not outlive a test that is killed.
  const server = execa(
    'setpriv',
    ['--pdeathsig=KILL', 'weed', `-logdir=${dir}`, 'server', ...args],
    {
      cwd: dir,
      env: { HOME: dir, TMPDIR: dir },
      stdio: 'ignore',
      reject: false,
    },
  );
  held.defer(async () => void (server.kill('SIGKILL'), await server));

  const place = { endpoint: `http://127.0.0.1:${flags['s3.port']}`, region: 'us-east-1' };
  const s3 = new S3({
    ...place,
    credentials: { ...credentials },
    forcePathStyle: true,
    defaultsMode: 'standard',
  });
  held.defer(() => s3.destroy());
  const Bucket = 'talon-test';
  await waitFor(() => s3.createBucket({ Bucket }), 'SeaweedFS', 120_000);
  await waitFor(() => s3.putObject({ Bucket, Key: 'ready', Body: 'yes' }), 'a volume', 120_000);
  const newStore = () =>
    bucketSettings.parse({ ...place, ...credentials, name: Bucket, prefix: `${randomUUID()}/` });
  return { s3, newStore };
}
