import { openLazyPool } from '../../platform/postgres/lazy-pool.ts';
import { repeat, repeatAfterFirst } from '../../platform/service/repeat.ts';
import type { ServiceContext } from '../../platform/service/run-service.ts';
import type { KeeperSettings } from '../settings.ts';
import { backupNoteChore, updatesChore } from './host-chores.ts';
import { hostProbe } from './host.ts';
import { registerProbe } from './probe.ts';
import { nginxProbe, postgresProbe } from './servers.ts';

/** Resolves once every gauge has been filled, so that no scrape takes a start for an outage. */
export async function startProbes(context: ServiceContext<KeeperSettings>): Promise<void> {
  const { settings, registry, log, onStop } = context;
  const { redisUrl, nginxStatusUrl, everyMs } = settings.probes;
  // A pool of its own: one that a backup has taken up would make Postgres look down.
  const pool = openLazyPool({ ...settings.postgres, poolSize: 1 });
  const probes = [
    postgresProbe(pool),
    ...(redisUrl ? [(await import('./redis.ts')).redisProbe(redisUrl)] : []),
    nginxProbe(nginxStatusUrl),
    hostProbe(settings.documentsDir),
  ];
  const started = probes.map((probe) => {
    const chore = { name: `probe ${probe.name}`, everyMs, run: registerProbe(probe, registry) };
    return repeatAfterFirst(chore, log);
  });
  started.push(repeatAfterFirst(updatesChore(registry, settings.backup.dir, everyMs), log));
  onStop(repeat(backupNoteChore(pool, settings.backup.dir, everyMs), log));
  const stops = await Promise.all(started);
  onStop(() => Promise.all(stops.map((stop) => stop())));
}
