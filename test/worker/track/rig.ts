import { readdir } from 'node:fs/promises';
import { execa } from 'execa';
import { fetchTrack } from '../../../services/worker/track/fetch-track.ts';
import { heldBy, temporaryDir, type Lifetime } from '../../support/lifetime.ts';
import { startWorkers } from '../queues.ts';

export const PATIENT = { timeout: 240_000 };

/** Each version of a sample song has a length of its own. */
export async function inspect(file: string) {
  const { stdout } = await execa`ffprobe -v error -of json -show_format -show_streams ${file}`;
  const { format, streams } = JSON.parse(stdout);
  const sound = streams.find(({ codec_type }) => codec_type === 'audio');
  const cover = streams.find(({ disposition }) => disposition.attached_pic);
  return {
    seconds: Math.round(format.duration),
    tags: `${format.tags.artist} / ${format.tags.title}`,
    sound: `${sound.codec_name} ${sound.channels}`,
    cover: cover && `${cover.width}x${cover.height}`,
  };
}

export async function startTracks(t: Lifetime) {
  const held = heldBy(t);
  const { stack, add, workerSettings } = await startWorkers(t);
  const { policy, ytDlp } = await workerSettings();
  const [tube, cloud] = policy.trackSources;
  const broken = { name: 'broken', search: stack.siteUrl('/broken?q=') + '{query}' };

  /** The engine alone, with the worker's yt-dlp and guard, and with the sources that a test names. */
  async function fetchWith(wanted, trackSources = [tube, cloud]) {
    const context = {
      signal: new AbortController().signal,
      workDir: await temporaryDir(held),
      limits: { maxBytes: 1e7, maxDurationSeconds: 7_200 },
      policy: { ...policy, trackSources },
      niceness: 0,
      ytDlp,
      report() {},
      warn() {},
    };
    const fetched = await fetchTrack({ fetchId: '', fitBytes: 1e7, wanted }, context);
    return {
      ...fetched,
      ...(await inspect(fetched.file)),
      folders: await readdir(context.workDir),
    };
  }

  return { stack, add, fetchWith, tube, cloud, broken };
}
