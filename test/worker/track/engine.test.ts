import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { RESULT_FILE } from '../../../services/domain/media/job.ts';
import { RECORDINGS } from '../../../services/simulator/site/tracks-catalogue.ts';
import { fetchTrack } from '../../../services/worker/track/fetch-track.ts';
import { heldBy, temporaryDir } from '../../support/lifetime.ts';
import { startWorkers } from '../queues.ts';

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
  };
  const fetched = await fetchTrack({ fetchId: '', fitBytes: 1e7, wanted }, context);
  return { ...fetched, ...(await inspect(fetched.file)), folders: await readdir(context.workDir) };
}

/** Each version of a sample song has a length of its own. */
async function inspect(file: string) {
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

const scenario = (name: string, run: (t) => Promise<unknown>) =>
  t.test(name, { timeout: 240_000 }, run);

await scenario('a worker finds the song among its decoys, copies it and tags it', async (t) => {
  const job = await add('music', { wanted: { artist: 'lantern cartel', title: 'paper moons' } });
  t.has(await job.result(), {
    kind: 'done',
    format: 'm4a',
    performer: 'Lantern Cartel',
    title: 'Paper Moons',
    hasThumbnail: true,
  });
  // What is encoded again comes out in stereo.
  t.strictSame(await inspect(join(job.dir, RESULT_FILE)), {
    seconds: 40,
    tags: 'Lantern Cartel / Paper Moons',
    sound: 'aac 1',
    cover: '320x180',
  });
});

await scenario('one source down does not fail a search, and an MP3 stays one', async (t) => {
  t.has(await fetchWith({ artist: 'Ёлочный Патруль', title: 'Теплый лед' }, [broken, cloud]), {
    format: 'mp3',
    seconds: 41,
    tags: 'Ёлочный Патруль / Теплый лед',
    sound: 'mp3 1',
    cover: '320x180',
  });
});

await scenario('a preview, a dead link and a mute video each give way to the next', async (t) => {
  const fetched = await fetchWith({ artist: 'Velvet Abacus', title: 'Low Tide' });
  t.has(fetched, { format: 'm4a', seconds: 45, sound: 'aac 2' });
  t.equal(fetched.folders.length, 1, 'the rejected files are gone');
});

await scenario("a streaming service's link is searched for, and gives the cover", async (t) => {
  t.has(await fetchWith({ url: stack.siteUrl('/tracks/stream/paper-moons') }, [tube]), {
    seconds: 40,
    tags: 'Lantern Cartel / Paper Moons - 2011 Remaster',
    cover: '320x320',
  });
});

await scenario('a link that plays only a preview is found whole elsewhere', async (t) => {
  const index = RECORDINGS.findIndex(({ title }) => title.endsWith('Copper Rain'));
  t.has(await fetchWith({ url: stack.siteUrl(`/tracks/upload/${index}`) }, [tube]), {
    seconds: 46,
    tags: 'The Tin Herons / Copper Rain',
  });
});

await scenario('each way of getting nothing has its own reason', async (t) => {
  const wanted = { artist: 'Velvet Abacus', title: 'Glass Harbour' };
  await t.rejects(fetchWith(wanted), { reason: 'not-found' }, 'only decoys');
  await t.rejects(fetchWith(wanted, [broken]), { reason: 'source-failed' }, 'no source answers');
  await t.rejects(
    fetchWith({ artist: 'The Tin Herons', title: 'Dry Season' }, [tube]),
    { reason: 'source-failed' },
    'found, but its source will not serve it',
  );
  const album = { url: stack.siteUrl('/tracks/stream/album') };
  await t.rejects(fetchWith(album), { reason: 'playlist' });
});
