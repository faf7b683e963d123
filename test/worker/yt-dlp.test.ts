import { readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import t from 'tap';
import { installYtDlp } from '../../infra/local/media.ts';
import { createLogger } from '../../services/platform/service/logging.ts';
import { createSampleSite } from '../../services/simulator/site/sample-site.ts';
import { audioFormats, videoFormats } from '../../services/worker/tools/formats.ts';
import { runYtDlp } from '../../services/worker/tools/yt-dlp.ts';
import { startGuard, startSite } from '../egress/rig.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';

t.setTimeout(300_000);
const held = heldBy(t);
const [path, dir] = [await installYtDlp(), await temporaryDir(held)];
const settings = { listen: { host: 'video.example', port: 80 }, cacheDir: dir, ffmpeg: 'ffmpeg' };
const sampleSite = createSampleSite(settings, createLogger('test'));
const site = await startSite(t, (request, response) => void sampleSite(request, response));
const ADDRESSES = { 'video.example': ['11.0.0.1'], 'inside.example': ['10.0.0.1'] };
const guard = await startGuard(t, site.port, { resolve: async (name) => ADDRESSES[name] ?? [] });

async function run(target: string, options: string[], program = path): Promise<any> {
  const warnings: string[] = [];
  const context: any = {
    signal: new AbortController().signal,
    workDir: await temporaryDir(held),
    limits: { maxBytes: 1e7 },
    niceness: 0,
    ytDlp: { path: program, proxyUrl: `http://127.0.0.1:${guard.proxy.port}` },
    warn: (warning) => warnings.push(warning),
  };
  const ended = await runYtDlp({ options, target }, context).then(
    (stdout) => ({ lines: stdout.trim().split('\n') }),
    ({ reason, detail }) => ({ reason, detail }),
  );
  return { ...ended, warnings, left: await readdir(context.workDir) };
}

/** The pinned yt-dlp, after some lines of Python that take a part away or stand in for a site. */
async function patched(name: string, python: string) {
  const script = `#!/bin/sh\nexec '${dirname(path)}/python' -I '${join(dir, name)}.py' "$@"\n`;
  await writeFile(join(dir, `${name}.py`), `${python}\nimport yt_dlp\nyt_dlp.main()\n`);
  await writeFile(join(dir, name), script, { mode: 0o755 });
  return join(dir, name);
}

await t.test('an impersonated request is judged by the guard, and told as it was', async (t) => {
  const asChrome = (url) => run(url, ['--impersonate', 'chrome', '--print', 'title']);
  const { lines, left } = await asChrome('http://video.example/page');
  t.match(lines, ['Test pattern']);
  t.same(left, []);
  guard.dialled.length = 0;
  t.match(await asChrome('https://inside.example/'), {
    reason: 'forbidden-address',
    detail: 'CONNECT tunnel failed',
  });
  t.has(await asChrome('https://mistyped.example/'), { reason: 'unknown-host' });
  t.same(guard.dialled, []);
  t.has(await asChrome('http://video.example/redirect?to=https://video.example:25/'), {
    reason: 'forbidden-address',
  });
  t.same(guard.dialled, ['11.0.0.1 80'], 'a redirect is judged too');
});

await t.test('an unknown host is told without impersonation too', async (t) => {
  t.has(await run('https://mistyped.example/', []), { reason: 'unknown-host' });
});

await t.test('a yt-dlp that cannot impersonate is noticed, and is our fault', async (t) => {
  const bare = await patched('bare', "import sys\nsys.modules['curl_cffi'] = None");
  const { reason, warnings } = await run('https://www.tiktok.com/@a/video/1', [], bare);
  t.same([reason, warnings], ['fault', ['no-impersonation']]);
});

/** Has the real solver run a player that takes 400 MB, which Node's own limit would allow. */
const GREEDY_PLAYER = `
from yt_dlp.extractor.youtube import YoutubeIE
from yt_dlp.extractor.youtube.jsc import provider as p
def extract(self, url):
    challenge = p.NChallengeInput('https://video.example/player.js', ['a'])
    self._jsc_director.bulk_solve([p.JsChallengeRequest(p.JsChallengeType.N, challenge)])
    self.raise_no_formats('No video formats found!')
YoutubeIE._real_extract = extract
YoutubeIE._load_player = lambda *a, **k: """
var _yt_player={};(function(g){var window=this;
var hog=Array.from({length:50},function(){return Array(1e6).fill(0.5)});
})(_yt_player);"""`;

await t.test('a solver that outgrows its heap is killed, and is our fault', async (t) => {
  const greedy = await patched('greedy', GREEDY_PLAYER);
  const { reason, warnings } = await run('https://youtu.be/aaaaaaaaaaa', [], greedy);
  t.same([reason, warnings], ['fault', ['solver-killed']]);
});

const url = 'http://video.example/video.mp4';
const format = (format_id, more) => ({ format_id, url, vcodec: 'none', acodec: 'none', ...more });
const picture = (id, vcodec, height, more = {}) => format(id, { vcodec, height, ...more });
const sound = (id, acodec, more = {}) => format(id, { acodec, ...more });
const HLS = { protocol: 'm3u8_native', manifest_url: url };
const AAC = sound('aac', 'mp4a.40.2', { filesize: 3e6 });
const OPUS = sound('opus', 'opus', { filesize: 4e6 });
const FILE = picture('720', 'avc1.4d401f', 720, { filesize: 35e6 });
const MUSIC = sound('audio', 'aac');

/** Checks what yt-dlp takes from each list of formats, for a video of ten minutes. */
async function chooses(t, options: string[], cases: [expected: string, ...formats: object[]][]) {
  const about = { id: 'a', title: 'a', duration: 600, extractor: 'a', extractor_key: 'Generic' };
  const file = join(dir, 'info.json');
  await writeFile(file, JSON.stringify(cases.map(([, ...formats]) => ({ ...about, formats }))));
  const { lines } = await run(url, [...options, '--load-info-json', file, '--print', 'format_id']);
  t.same(
    lines,
    cases.map(([expected]) => expected),
  );
}

await t.test('the chosen video fits the chat, plays, and comes over HTTP', (t) => {
  const large = picture('1080', 'avc1.640028', 1080, { filesize: 90e6 });
  const largeHls = picture('hls', 'avc1.640028', 1080, { ...HLS, tbr: 1_200 });
  const others = [
    picture('360', 'avc1.4d401e', 360, { filesize: 10e6 }),
    picture('2160', 'avc1.640033', 2160, { filesize: 20e6 }),
    picture('vp9', 'vp9', 1080, { filesize: 20e6 }),
    picture('rtmp', 'avc1.640028', 1080, { filesize: 5e6, protocol: 'rtmp' }),
  ];
  const smallHls = picture('small', 'avc1.4d401e', 360, { ...HLS, tbr: 400 });
  const hdr = picture('hdr', 'vp9', 720, { dynamic_range: 'HLG' });
  return chooses(t, videoFormats(1080, 50e6, 500e6), [
    ['720+aac', FILE, large, ...others, AAC, OPUS],
    // 90 MB by its bitrate, and then with no hint of its size at all.
    ['720+aac', FILE, largeHls, AAC],
    ['720+aac', FILE, { ...largeHls, tbr: null }, AAC],
    ['small+sound', smallHls, largeHls, sound('sound', 'mp4a.40.2', HLS)],
    // None fits, so it will be a link.
    ['1080+aac', large, AAC],
    ['sdr+aac', picture('sdr', 'vp9', 720), hdr, AAC],
    // TikTok's music is no sound for a picture that has none.
    ['own', picture('own', 'h265', 576, { acodec: 'aac' }), picture('mute', 'h265', 720), MUSIC],
  ]);
});

await t.test("the sound is the post's own, and its music only if it has no other", (t) => {
  const post = picture('post', 'h264', 720, { acodec: 'aac', filesize: 5e6 });
  return chooses(t, audioFormats(50e6), [
    ['aac', FILE, AAC, OPUS],
    ['post', post, MUSIC],
    ['post', post, sound('play', 'mp3', { format_note: 'Music track' })],
    ['audio', MUSIC],
  ]);
});
