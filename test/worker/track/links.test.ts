import t from 'tap';
import { trackOf } from '../../../services/worker/track/naming.ts';
import { readOpenGraph } from '../../../services/worker/track/open-graph.ts';
import { searchTarget, uploadsIn } from '../../../services/worker/track/search.ts';

const page = (tags: Record<string, string>) =>
  readOpenGraph(
    Object.entries(tags)
      .map(([name, content]) => `<meta content="${content}" property="${name}"/>`)
      .join(''),
  );

t.test("a streaming service's page gives artist, title and duration", async (t) => {
  const track = { artist: 'Salt & Pewter', title: 'Stand by Me Now', durationSeconds: 215 };
  for (const tags of [
    {
      'og:title': 'Stand by Me Now',
      'music:musician_description': 'Salt &amp; Pewter',
      'music:duration': '215',
    },
    {
      'og:title': 'Stand by Me Now by Salt &amp; Pewter on Apple\u00a0Music',
      'apple:title': 'Stand by Me Now',
      'music:song:duration': 'PT3M35S',
    },
    {
      'og:title': 'Stand by Me Now',
      'og:description': 'Salt &#38; Pewter • Трек • 2020',
      'music:duration': '215',
    },
  ]) {
    t.strictSame((await page(tags))?.track, track);
  }
});

t.test('a page that is no track gives none', async (t) => {
  t.equal(await page({ 'og:title': 'Sign in', 'og:description': 'Music · For you' }), undefined);
  await t.rejects(page({ 'og:type': 'music.album', 'og:title': 'Dusk' }), { reason: 'playlist' });
});

t.test("an upload's name gives the artist and the title", async (t) => {
  for (const [title, channel, expected] of [
    ['Lantern Cartel - Paper Moons (Official Video)', 'Night Owl', 'Paper Moons'],
    ['Paper Moons (feat. Tin Heron) [HD]', 'Lantern Cartel', 'Paper Moons (feat. Tin Heron)'],
    ['Paper Moons - Lantern Cartel', 'Lantern Cartel Official', 'Paper Moons'],
    ['Paper Moons - Live', 'Lantern Cartel', 'Paper Moons - Live'],
    ['Paper Moons - Dusk', 'Lantern Cartel - Topic', 'Paper Moons - Dusk'],
  ]) {
    const track = trackOf({ url: '', title, channel, artist: '', durationSeconds: null });
    t.strictSame([track.artist, track.title], ['Lantern Cartel', expected]);
  }
});

t.test(
  "YouTube's and SoundCloud's entries are read alike, without what cannot be had",
  async (t) => {
    const entry = (fields) => ({
      url: 'https://example.com/1',
      title: 'A',
      artists: [],
      ...fields,
    });
    const uploads = uploadsIn([
      entry({ channel: 'B - Topic', uploader: 'B - Topic', duration: 200 }),
      entry({ uploader: 'b', artists: ['B', 'C'], duration: 200.4 }),
      entry({ live_status: 'is_live' }),
      entry({ availability: 'subscriber_only' }),
      entry({ url: 'https://www.youtube.com/shorts/a' }),
      entry({ title: null }),
    ]);
    t.strictSame(
      uploads.map(({ channel, artist, durationSeconds }) => [channel, artist, durationSeconds]),
      [
        ['B - Topic', '', 200],
        ['b', 'B, C', 200.4],
      ],
    );
  },
);

t.test('what a user typed stays words in a search', async (t) => {
  const track = { artist: '--exec "Жук"', title: '$& a=b#c\0', durationSeconds: null };
  t.equal(searchTarget('ytsearch8:{query}', track), 'ytsearch8:exec Жук $ a b c');
  const { searchParams } = new URL(searchTarget('https://example.com/?q={query}', track));
  t.strictSame([...searchParams], [['q', 'exec Жук $ a b c']]);
});
