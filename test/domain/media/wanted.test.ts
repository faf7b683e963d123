import t from 'tap';
import { findLinks } from '../../../services/bot/media/find-links.ts';
import { mediaPolicy } from '../../../services/domain/media/policy.ts';
import { readSourceUrl } from '../../../services/domain/media/source-url.ts';
import { readTrackName } from '../../../services/domain/media/track-name.ts';
import { wantLink } from '../../../services/domain/media/wanted.ts';
import { loadPolicies } from '../../../services/platform/config/policy.ts';

const policy = mediaPolicy.parse(loadPolicies({ media: mediaPolicy }).media);
const read = (link) => readSourceUrl(link, 'https://docs.example.com');
const want = (link, quality = 720) =>
  wantLink(
    read(link) as URL,
    { quality, keep: 'video', captions: true },
    { policy, fitBytes: 1, asTrack: false },
  );

t.test('links to one thing share a key, and no others do', async (t) => {
  for (const [a, b] of [
    ['https://youtu.be/A?si=1', 'https://www.youtube.com/watch?v=A&feature=share'],
    ['https://Site.example.:443/v?b=1&a=2#t', 'https://site.example/v?a=2&b=1&utm_source=x'],
  ]) {
    t.equal(want(a).key, want(b).key, a);
  }
  const different = ['v=A', 'v=B', 'v=a', 'v=A&si=1', 'v=%E0', 'v=%E1', 'v=1&v=2', 'v=2&v=1'];
  const keys = different.map((query) => want(`https://site.example/?${query}`).key);
  keys.push(want('https://site.example/?v=A', 360).key);
  t.equal(new Set(keys).size, keys.length);
});

t.test('a host picks the platform and the queue', async (t) => {
  t.match(want('https://m.youtube.com/watch?v=A'), { platform: 'youtube', queue: 'video' });
  t.match(want('https://music.youtube.com/watch?v=A'), { queue: 'music' });
  t.match(want('https://notyoutube.com/'), { platform: 'other' });
});

t.test('our own host is refused in any spelling', async (t) => {
  for (const host of [
    'DOCS.example.com',
    'docs.example.com.',
    'docs.example.com:8443',
    '%64ocs.example.com',
  ]) {
    t.equal(read(`http://${host}/x`), 'own-host', host);
  }
});

t.test('links are found among words, and searches are not links', async (t) => {
  for (const [text, links] of [
    ['Смотри (https://site.example/a?b=1).', ['https://site.example/a?b=1']],
    ['тут:https://site.example/Film_(2020)', ['https://site.example/Film_(2020)']],
    ['«youtu.be/A»', ['https://youtu.be/A']],
    ['scans.zip act.final/2027 --exec', []],
  ]) {
    t.same(findLinks(text as string, policy).links, links);
  }
});

t.test('any dash parts an artist from a title, and a hyphen in a name does not', async (t) => {
  for (const dash of [' - ', ' – ', ' — ', '—', ' − ', '--', ' -', ' ‐ ']) {
    t.same(readTrackName(`Ex-Band${dash}Up-Tempo`), { artist: 'Ex-Band', title: 'Up-Tempo' }, dash);
  }
  t.same(readTrackName('Band-Song'), { artist: 'Band', title: 'Song' });
  t.same(readTrackName('Band - Song - Live'), { artist: 'Band', title: 'Song - Live' });
  for (const text of ['', 'Song', 'a-b-c', '– Song', `a - ${'b'.repeat(201)}`]) {
    t.equal(readTrackName(text), undefined);
  }
});
