import type { FailureReason } from '../../domain/media/job.ts';
import { JobFailure } from './job-failure.ts';

/** The first match wins. A bot check also says "sign in", so it comes before `private`. */
const REASONS: [RegExp, FailureReason][] = [
  [/403:? Forbidden address/, 'forbidden-address'],
  [
    /not a bot|captcha|anti-bot|rate.limit|try again later|IP address is blocked|HTTP Error (429|5\d\d)/i,
    'source-failed',
  ],
  [
    /Unsupported URL|not a valid URL|Unsupported url scheme|\bDRM\b|URLs are disabled/i,
    'unsupported',
  ],
  [/live event|live stream|premieres? (in|will)|not currently live/i, 'live'],
  [
    /\bprivate\b|members.only|sign in|log ?in\b|logged.in|registered users|password|age.restricted|HTTP Error 401/i,
    'private',
  ],
  [
    /HTTP Error (404|410|451)|video (is )?unavailable|removed|deleted|no longer available|does not exist|your (country|location)|geo.?restrict/i,
    'gone',
  ],
  [/Did not get any data blocks|downloaded file is empty/i, 'empty'],
  [
    /no video (could be found|in this)|\[generic\] Requested format|ffmpeg (could not be|not) found/i,
    'unsupported',
  ],
];

/** What is not known to be the user's mistake counts against the platform, so that it is noticed. */
export function ytDlpFailure(stderr: string): JobFailure {
  // The user's link and its id are quoted in errors, and may hold any of the words above.
  const said = stderr
    .replace(/\bhttps?:\/\/\S+/g, '')
    .replace(/^(ERROR: \[[^\]]+\]) .*?: /gm, '$1 ');
  const reason = REASONS.find(([pattern]) => pattern.test(said))?.[1] ?? 'source-failed';
  return new JobFailure(reason, stderr);
}
