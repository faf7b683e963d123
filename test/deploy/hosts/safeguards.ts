import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { $ } from 'execa';
import { serve } from '../../simulator/start-simulator.ts';
import type { Lifetime } from '../../support/lifetime.ts';
import { startSeaweed } from '../../support/seaweed.ts';
import { cachePath } from '../images/debian-root.ts';
import { publish } from './relay.ts';

/** The folder with SeaweedFS's `weed`. The first time, it needs the network. */
export async function installSeaweed(): Promise<string> {
  const bin = cachePath('seaweedfs/bin');
  if (!existsSync(join(bin, 'weed'))) {
    await $`micromamba create --yes --quiet --override-channels -c conda-forge
      --prefix ${cachePath('seaweedfs')} seaweedfs`;
  }
  return bin;
}

/** What a careful operator has at other providers: an S3 bucket, and a heartbeat monitor. */
export async function startSafeguards(t: Lifetime) {
  const store = (await startSeaweed(t)).newStore();
  const monitor = { url: '', beats: 0 };
  const monitorUrl = await serve(t, (_request, response) => {
    monitor.beats += 1;
    response.end();
  });
  monitor.url = `${await publish(monitorUrl)}/ping`;
  return {
    repository: `s3:${await publish(store.endpoint!)}/${store.name}/backups`,
    keys: [store.accessKeyId, store.secretAccessKey],
    monitor,
  };
}
export type Safeguards = Awaited<ReturnType<typeof startSafeguards>>;
