import { z } from 'zod';

/** They travel in one environment variable, which Linux limits to 128 KiB. */
const MAX_BYTES = 64 * 1024;
const HEADER = '# Netscape HTTP Cookie File';
/** Domain, subdomains, path, secure, expiry, name, value. Trimming takes an empty value's tab. */
const COOKIE = /^((?:[^\t]*\t){4}(?:\d+(?:\.\d+)?)?\t[^\t]*)(?:\t([^\t]*))?$/;

/** A `cookies.txt` as browsers' extensions save it. One that yt-dlp refused would fail every job. */
export const cookieFile = z.string().transform((text, context) => {
  const refuse = (message: string): never => {
    context.addIssue({ code: 'custom', message });
    return z.NEVER;
  };
  const cookies = [];
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = written.trimStart();
    if (line === '' || /^#(?!HttpOnly_)/.test(line)) continue;
    const [, fields, value = ''] = COOKIE.exec(line) ?? [];
    if (fields === undefined) {
      return refuse(
        `expected cookies.txt in Netscape's format and UTF-8, not JSON; line ${index + 1} is not seven fields between tabs`,
      );
    }
    cookies.push(`${fields}\t${value}`);
  }
  const file = [HEADER, ...cookies, ''].join('\n');
  if (Buffer.byteLength(file) <= MAX_BYTES) return file;
  return refuse('expected at most 64 KiB; export the cookies of the video sites alone');
});
