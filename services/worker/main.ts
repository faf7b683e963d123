import { access, constants, realpath } from 'node:fs/promises';
import { Redis } from 'ioredis';
import { musicJob, videoJob } from '../domain/media/job.ts';
import { repeat } from '../platform/service/repeat.ts';
import { runService } from '../platform/service/run-service.ts';
import { createMetrics } from './metrics.ts';
import { serveQueue } from './serve-queue.ts';
import { workerSettings } from './settings.ts';
import { sweepAbandonedRuns } from './spool.ts';
import { fetchTrack } from './track/fetch-track.ts';
import { fetchVideo } from './video/fetch-video.ts';

const SWEEP_EVERY_MS = 30_000;

await runService({
  name: 'worker',
  schema: workerSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings: given, log, registry, onStop }) {
    // The bot is in this user's group, and removes what a job leaves.
    process.umask(0o002);
    await access(given.ytDlp.path, constants.X_OK);
    // The given path may lead through a descriptor that the programs do not inherit.
    const spoolDir = await realpath(given.spoolDir);
    const settings = { ...given, spoolDir };
    const redis = new Redis(settings.redisUrl, { maxRetriesPerRequest: null });
    const workshop = { settings, redis, metrics: createMetrics(registry, settings), log };
    const stops = [
      serveQueue(
        { name: 'video', slots: settings.videoSlots, schema: videoJob, fetch: fetchVideo },
        workshop,
      ),
      serveQueue({ name: 'music', slots: 1, schema: musicJob, fetch: fetchTrack }, workshop),
      repeat(
        { name: 'sweep', everyMs: SWEEP_EVERY_MS, run: () => sweepAbandonedRuns(spoolDir) },
        log,
      ),
    ];
    onStop(() => Promise.all(stops.map((stop) => stop())));
    return () => redis.ping();
  },
});
