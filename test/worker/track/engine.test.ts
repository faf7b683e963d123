import { join } from 'node:path';
import t from 'tap';
import { RESULT_FILE } from '../../../services/domain/media/job.ts';
import { inspect, PATIENT, startTracks } from './rig.ts';

const { stack, add, fetchWith, tube, cloud, broken } = await startTracks(t);

await t.test(
  'a worker finds the song among its decoys, copies it and tags it',
  PATIENT,
  async (t) => {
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
  },
);

await t.test('one source down does not fail a search, and an MP3 stays one', PATIENT, async (t) => {
  t.has(await fetchWith({ artist: 'Ёлочный Патруль', title: 'Теплый лед' }, [broken, cloud]), {
    format: 'mp3',
    seconds: 41,
    tags: 'Ёлочный Патруль / Теплый лед',
    sound: 'mp3 1',
    cover: '320x180',
  });
});

await t.test(
  'a preview, a dead link and a mute video each give way to the next',
  PATIENT,
  async (t) => {
    const fetched = await fetchWith({ artist: 'Velvet Abacus', title: 'Low Tide' });
    t.has(fetched, { format: 'm4a', seconds: 45, sound: 'aac 2' });
    t.equal(fetched.folders.length, 1, 'the rejected files are gone');
  },
);

await t.test(
  "a streaming service's link is searched for, and gives the cover",
  PATIENT,
  async (t) => {
    t.has(await fetchWith({ url: stack.siteUrl('/tracks/stream/paper-moons') }, [tube]), {
      seconds: 40,
      tags: 'Lantern Cartel / Paper Moons - 2011 Remaster',
      cover: '320x320',
    });
  },
);

await t.test('only decoys is "not found", and no source is a failure', PATIENT, async (t) => {
  const wanted = { artist: 'Velvet Abacus', title: 'Glass Harbour' };
  await t.rejects(fetchWith(wanted, [tube]), { reason: 'not-found' });
  await t.rejects(fetchWith(wanted, [broken]), { reason: 'source-failed' });
});
