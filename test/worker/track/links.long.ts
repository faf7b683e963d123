import t from 'tap';
import { RECORDINGS } from '../../../services/simulator/site/tracks-catalogue.ts';
import { waitFor } from '../../support/wait.ts';
import { PATIENT, startTracks } from './rig.ts';

const { stack, fetchWith, tube } = await startTracks(t);

await t.test('a link that plays only a preview is found whole elsewhere', PATIENT, async (t) => {
  const index = RECORDINGS.findIndex(({ title }) => title.endsWith('Copper Rain'));
  t.has(await fetchWith({ url: stack.siteUrl(`/tracks/upload/${index}`) }, [tube]), {
    seconds: 46,
    tags: 'The Tin Herons / Copper Rain',
  });
});

await t.test('a track that its source will not serve is not "not found"', PATIENT, async (t) => {
  const wanted = { artist: 'The Tin Herons', title: 'Dry Season' };
  await t.rejects(fetchWith(wanted, [tube]), { reason: 'source-failed' });
});

await t.test("an album's link is refused as a playlist", PATIENT, async (t) => {
  await t.rejects(fetchWith({ url: stack.siteUrl('/tracks/stream/album') }), {
    reason: 'playlist',
  });
});

await t.test("a track's link sent to the bot brings the track", PATIENT, async (t) => {
  await stack.start('bot');
  const { chat } = await stack.boundClient();
  await chat.send(stack.siteUrl('/tracks/stream/paper-moons'));
  const sent = async () => (await chat.messages()).find(({ audio }) => audio);
  t.has((await waitFor(sent, 'the track', PATIENT.timeout)).audio, {
    performer: 'Lantern Cartel',
    title: 'Paper Moons - 2011 Remaster',
    duration: 40,
  });
});
