import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import * as clips from './clips.ts';
import { numberIn, sendFile, sendText, type Route, type Routes, type Visit } from './route.ts';

const [MP4, HLS, HTML] = ['video/mp4', 'application/vnd.apple.mpegurl', 'text/html; charset=utf-8'];
const VARIANTS = 26;

const clipFile = async ({ makeMedia }: Visit, args: string[]): Promise<string> =>
  join(await makeMedia(args), 'clip');

const clip =
  (args: (visit: Visit) => string[], type = MP4): Route =>
  async (visit) =>
    sendFile(visit, type, await clipFile(visit, args(visit)));

const variantOf = ({ url }: Visit): number =>
  Buffer.from(url.searchParams.get('v') ?? '').reduce((sum, byte) => sum + byte, 0) % VARIANTS;

const page =
  (title: string, body: string): Route =>
  (visit) =>
    sendText(visit, HTML, `<!doctype html><html lang="en"><title>${title}</title>${body}</html>`);

const status =
  (code: number): Route =>
  ({ response }) =>
    response.writeHead(code).end();

/** As a phone writes an upright video: the frames lie on their side, and a matrix turns them. */
async function rotated(visit: Visit): Promise<void> {
  const bytes = await readFile(await clipFile(visit, clips.plain()));
  const matrixAt = bytes.lastIndexOf('tkhd', bytes.lastIndexOf('vmhd')) + 44;
  [0, 0x10000, 0, -0x10000, 0].forEach((value, at) => bytes.writeInt32BE(value, matrixAt + 4 * at));
  visit.response.writeHead(200, { 'content-type': MP4 }).end(bytes);
}

async function slow(visit: Visit): Promise<void> {
  const bytes = await readFile(await clipFile(visit, clips.plain(variantOf(visit))));
  const pieces = 10 * numberIn(visit, 'seconds', 20, 3_600);
  const edge = (piece: number): number => Math.ceil((bytes.length * piece) / pieces);
  visit.response.writeHead(200, { 'content-type': MP4, 'content-length': bytes.length });
  await pipeline(async function* () {
    for (let piece = 0; piece < pieces; piece++) {
      yield bytes.subarray(edge(piece), edge(piece + 1));
      await sleep(100);
    }
  }, visit.response);
}

async function endless({ response }: Visit): Promise<void> {
  const piece = Buffer.alloc(64 * 1024);
  response.writeHead(200, { 'content-type': MP4 });
  await pipeline(function* () {
    for (;;) yield piece;
  }, response);
}

/** As a station sends it: no length, a burst, and then at the pace of the clock. `seconds` ends it. */
async function broadcast(visit: Visit, sound: string[], seconds: number): Promise<void> {
  const loop = await readFile(await clipFile(visit, sound));
  const pace = clips.RADIO_BYTES_A_SECOND * numberIn(visit, 'speed', 1, 100);
  const startedAt = performance.now();
  const endBytes = pace * seconds;
  visit.response.writeHead(200, { 'content-type': 'audio/mpeg' });
  await pipeline(async function* () {
    for (let sent = 0; sent < endBytes; await sleep(100)) {
      const due = Math.floor(pace * (1 + (performance.now() - startedAt) / 1_000));
      const piece = loop.subarray(sent % loop.length).subarray(0, due - sent);
      sent += piece.length;
      yield piece;
    }
  }, visit.response);
}

function redirect({ url, response }: Visit): void {
  const to = URL.parse(url.searchParams.get('to') ?? '/video.mp4', url.href);
  if (to?.hostname !== url.hostname) return void response.writeHead(400).end();
  response.writeHead(302, { location: to.href }).end();
}

const segments = (name: string, end: string): string =>
  `#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:3,\n${name}\n${end}`;
const END = '#EXT-X-ENDLIST\n';

/** The file that it names is a real video, so a careless ffmpeg would succeed. */
const localFiles =
  (type: string): Route =>
  async (visit) => {
    const file = join(await visit.makeMedia(clips.hls), 'part00.ts');
    sendText(visit, type, segments(`file://${file}`, END));
  };

export const videoRoutes: Routes = {
  '/video.mp4': clip((visit) => clips.plain(variantOf(visit))),
  '/portrait.mp4': clip(() => clips.portrait),
  '/rotated.mp4': rotated,
  '/anamorphic.mp4': clip(() => clips.anamorphic),
  '/clip.webm': clip(() => clips.webm, 'video/webm'),
  '/large.mp4': clip((visit) => clips.large(numberIn(visit, 'mb', 60, 200))),
  '/long.mp4': clip(() => clips.long),
  '/slow.mp4': slow,
  '/bars.mp4': clip(() => clips.bars()),
  '/bars-hlg.mp4': clip(() => clips.bars('arib-std-b67')),
  '/bars-pq.mp4': clip(() => clips.bars('smpte2084')),
  '/radio': (visit) => broadcast(visit, clips.radio, numberIn(visit, 'seconds', 86_400, 86_400)),
  '/paced.mp3': (visit) => broadcast(visit, clips.recording, clips.RECORDING_SECONDS),
  '/page': page('Test pattern', '<video controls src="/video.mp4?v=P"></video>'),
  '/hls/': async (visit) => {
    const name = basename(visit.url.pathname);
    const type = name.endsWith('.m3u8') ? HLS : 'video/mp2t';
    await sendFile(visit, type, join(await visit.makeMedia(clips.hls), name));
  },
  '/redirect': redirect,
  '/redirected-segment.m3u8': (visit) =>
    sendText(visit, HLS, segments(`/redirect${visit.url.search}`, END)),

  '/empty.mp4': (visit) => sendText(visit, MP4, ''),
  '/endless.mp4': endless,
  '/text.mp4': (visit) => sendText(visit, MP4, 'This is no video.\n'),
  '/article': page('An article', '<p>There is no video here.</p>'),
  '/private': (visit) =>
    (visit.response.req.headers.cookie === 'member=yes' ? clip(() => clips.plain()) : status(401))(
      visit,
    ),
  '/gone': status(404),
  '/broken': status(503),
  '/rate-limited': status(429),
  '/live.m3u8': (visit) => sendText(visit, HLS, segments('/hls/part00.ts', '')),
  '/playlist': page(
    'Two videos',
    '<video controls src="/video.mp4?v=A"></video><video controls src="/video.mp4?v=B"></video>',
  ),
  '/local-files.mp4': localFiles(MP4),
  '/local-files.m3u8': localFiles(HLS),
};
