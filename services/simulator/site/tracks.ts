import { basename, join } from 'node:path';
import escape from 'escape-html';
import { sendFile, sendText, type Route, type Routes, type Visit } from './route.ts';
import { RECORDINGS, STREAMED, type Recording } from './tracks-catalogue.ts';

// Two sources to search, in formats that yt-dlp lists without an extractor of their own: "tube" is an
// RSS feed and "cloud" an XSPF playlist. Each answers any query with all that it has.

const [XML, HTML] = ['application/xml; charset=utf-8', 'text/html; charset=utf-8'];

const FILES = {
  aac: { type: 'audio/mp4', ending: 'm4a', args: '-c:a aac -aac_coder fast -b:a 12k -f ipod' },
  mp3: { type: 'audio/mpeg', ending: 'mp3', args: '-c:a libmp3lame -b:a 8k -f mp3' },
  opus: { type: 'audio/ogg', ending: 'ogg', args: '-c:a libopus -compression_level 0 -f ogg' },
};
const kindOf = ({ file }: Recording) => FILES[file === 'mp3' || file === 'opus' ? file : 'aac'];

const at = ({ url }: Visit, path: string): string => `${url.origin}/tracks/${path}`;
const pageUrl = (visit: Visit, one: Recording): string =>
  at(visit, `upload/${RECORDINGS.indexOf(one)}`);

const sendMade = async (visit: Visit, type: string, args: string): Promise<void> =>
  sendFile(visit, type, join(await visit.makeMedia(`-f lavfi -i ${args} clip`.split(' ')), 'clip'));

const search =
  (source: Recording['source'], list: (found: Recording[], visit: Visit) => string): Route =>
  (visit) => {
    const found = RECORDINGS.filter((one) => one.source === source);
    sendText(visit, XML, `<?xml version="1.0" encoding="UTF-8"?>\n${list(found, visit)}`);
  };

function feed(found: Recording[], visit: Visit): string {
  const items = found.map(
    (one) => `<item>
      <title>${escape(one.title)}</title>
      <link>${pageUrl(visit, one)}</link>
      <itunes:duration>${one.seconds}</itunes:duration>
    </item>`,
  );
  return `<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd">
    <channel><title>Search</title>${items.join('')}</channel>
  </rss>`;
}

function playlist(found: Recording[], visit: Visit): string {
  const tracks = found.map(
    (one) => `<track>
      <title>${escape(one.title)}</title>
      <location>${pageUrl(visit, one)}</location>
      <duration>${one.seconds * 1_000}</duration>
    </track>`,
  );
  return `<playlist version="1" xmlns="http://xspf.org/ns/0/">
    <trackList>${tracks.join('')}</trackList>
  </playlist>`;
}

const recording =
  (serve: (one: Recording, visit: Visit) => unknown): Route =>
  (visit) => {
    const one = RECORDINGS[Number.parseInt(basename(visit.url.pathname))];
    if (!one || one.file === 'gone') return visit.response.writeHead(404).end();
    return one.file === 'broken' ? visit.response.writeHead(503).end() : serve(one, visit);
  };

function uploadPage(one: Recording, visit: Visit): void {
  const facts = {
    '@context': 'https://schema.org',
    '@type': 'AudioObject',
    name: one.title,
    duration: `PT${one.seconds}S`,
    encodingFormat: kindOf(one).type,
    contentUrl: at(visit, `file/${RECORDINGS.indexOf(one)}.${kindOf(one).ending}`),
    thumbnailUrl: at(visit, 'still.png'),
  };
  const script = `<script type="application/ld+json">${JSON.stringify(facts)}</script>`;
  sendText(visit, HTML, `<!doctype html><title>${escape(one.title)}</title>${script}`);
}

function audio(one: Recording, visit: Visit): Promise<void> {
  const seconds = one.realSeconds ?? one.seconds;
  if (one.file === 'silent-video') {
    return sendMade(visit, 'video/mp4', `color=size=32x32:rate=1:duration=${seconds} -f mp4`);
  }
  const { type, args } = kindOf(one);
  return sendMade(visit, type, `sine=${seconds * 10}:sample_rate=8000:duration=${seconds} ${args}`);
}

/** A page with nothing to play, as a streaming service shows a visitor. */
function streamingPage(visit: Visit): unknown {
  const name = basename(visit.url.pathname);
  const song = Object.hasOwn(STREAMED, name) ? STREAMED[name] : undefined;
  if (!song && name !== 'album') return visit.response.writeHead(404).end();
  const tags = song
    ? {
        'og:type': 'music.song',
        'og:title': song.title,
        'og:description': `${song.artist} · Night Shift · Song · 2011`,
        'og:image': at(visit, 'cover.png'),
        'music:duration': String(song.seconds),
      }
    : { 'og:type': 'music.album', 'og:title': 'Night Shift' };
  const metas = Object.entries<string | undefined>(tags).map(
    ([key, value]) => `<meta property="${key}" content="${escape(value)}">`,
  );
  return sendText(visit, HTML, `<!doctype html><title>Stream</title>${metas.join('')}`);
}

const picture =
  (size: string): Route =>
  (visit) =>
    sendMade(visit, 'image/png', `testsrc2=size=${size} -frames:v 1 -c:v png -f image2pipe`);

export const trackRoutes: Routes = {
  '/tracks/tube': search('tube', feed),
  '/tracks/cloud': search('cloud', playlist),
  '/tracks/upload/': recording(uploadPage),
  '/tracks/file/': recording(audio),
  '/tracks/stream/': streamingPage,
  '/tracks/still.png': picture('160x90'),
  '/tracks/cover.png': picture('96x96'),
};
