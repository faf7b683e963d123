const MAX_URL_LENGTH = 2_048;

export type UrlRefusal = 'not-web' | 'credentials' | 'own-host' | 'url-too-long';

/** Added by "Share" buttons, and no part of what the link names. */
const TRACKING = /^(utm_\w+|fbclid|gclid|yclid|igsh|igshid)$/;
/** Elsewhere these names may mean something. */
const SHARE_MARKS = /^(si|feature|pp)$/;
const MARKING_HOSTS = /(^|\.)(youtube\.com|spotify\.com|soundcloud\.com)$/;

/** On loopback, as in the demo, another port is another site. */
function isOwn(url: URL, publicUrl: string): boolean {
  const own = new URL(publicUrl);
  return url.hostname === own.hostname && (own.hostname !== '127.0.0.1' || url.port === own.port);
}

/** A link as a worker may be given it, or why it may not. */
export function readSourceUrl(text: string, publicUrl: string): URL | UrlRefusal {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) return 'not-web';
  if (url.username !== '' || url.password !== '') return 'credentials';
  url.hostname = url.hostname.replace(/\.$/, '');
  if (isOwn(url, publicUrl)) return 'own-host';
  // No server sees a fragment, and yt-dlp reads options of its own from one.
  url.hash = '';
  return url.href.length > MAX_URL_LENGTH ? 'url-too-long' : url;
}

/** The same for two links to one thing. Whatever might tell two things apart stays. */
export function normaliseUrl(source: URL): string {
  let url = new URL(source);
  if (url.host === 'youtu.be') {
    url = new URL(`https://youtube.com/watch${source.search}`);
    url.searchParams.set('v', source.pathname.slice(1));
  } else if (/^(www|m)\.youtube\.com$/.test(url.host)) {
    url.host = 'youtube.com';
  }
  const isMarked = MARKING_HOSTS.test(url.hostname);
  // Not through `searchParams`, which reads every byte that is not UTF-8 as the same letter.
  const nameOf = (pair: string): string => pair.split('=')[0]!;
  const pairs = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair !== '' && !TRACKING.test(nameOf(pair)))
    .filter((pair) => !(isMarked && SHARE_MARKS.test(nameOf(pair))))
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en'));
  return `${url.origin}${url.pathname}?${pairs.join('&')}`;
}
