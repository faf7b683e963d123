import type { FailureReason } from '../../domain/media/job.ts';
import { JobFailure } from './job-failure.ts';

/** For each reason, the phrases that mean it. The first reason with a match wins. */
const PHRASES: [FailureReason, RegExp[]][] = [
  // The guard's own answers. An impersonated request goes through curl, which keeps only the code.
  ['forbidden-address', [/403:? Forbidden address/, /CONNECT tunnel failed, response 403/]],
  // A site that has an extractor exists. If its name does not resolve, our DNS is at fault.
  ['unknown-host', [/\[generic\].*(530:? Unknown host|CONNECT tunnel failed, response 530)/]],
  ['source-failed', [/Unable to connect to proxy|CONNECT tunnel failed|HTTP Error 5\d\d/]],
  ['fault', [/impersonate targets? (is|are) available/]],
  ['needs-cookies', [/only works when logged-in/]],
  // Many of these also say "sign in" or "unavailable", so they come before `private` and `gone`.
  [
    'blocked',
    [
      /not a bot|captcha|anti-bot|rate.limit|HTTP Error 429|content isn.t available, try again/i,
      /\bIP (address )?(is|may be) (likely being )?blocked|TLS fingerprint/i,
      /empty media response|requiring login|unusual location|needed due to your location/i,
      /Access to this webpage has been blocked|Request is blocked/i,
    ],
  ],
  [
    'country-blocked',
    [
      /your (country|location|region)|geo.?restrict|VPN or a proxy server|HTTP Error 451/i,
      /ваше[йм] (стране|регионе)/i,
    ],
  ],
  ['source-failed', [/temporarily unavailable|try again later|временно недоступ/i]],
  ['drm', [/\bDRM\b/]],
  ['unsupported', [/Unsupported URL|not a valid URL|Invalid URL|URLs are disabled/i]],
  ['gone', [/livestream has ended|replay is disabled|live stream recording is not available/i]],
  [
    'live',
    [
      /live event|live stream|premieres? (in|will)|not currently live/i,
      /scheduled to start|not (yet started|started yet|downloadable yet)/i,
    ],
  ],
  ['unsupported', [/no video (could be )?found|no video in this|is not a video/i]],
  [
    'private',
    [
      /\bprivate\b|members.only|password|age.restricted|embed-only|video is paid|HTTP Error 401/i,
      /Access denied|access.* restricted|limits who can view|available to anyone/i,
      /доступ.* ограничен|ограничил.* доступ|приватн/i,
      // yt-dlp adds advice on these options to every error that an account might mend.
      /sign in|log ?in\b|registered users|--cookies/i,
    ],
  ],
  [
    'gone',
    [
      /HTTP Error (404|410)|removed|deleted|suspended|no longer (available|exists)|does not exist/i,
      /(video|tweet|post)( #\d+)? (is )?(unavailable|not available)(?!, status code 0)/i,
      /(video|Space|author of this video) (has )?not (been )?found/i,
      /удал[её]н|изъят|не найден|заблокирован/i,
    ],
  ],
  ['empty', [/Did not get any data blocks|downloaded file is empty/i]],
  ['unsupported', [/\[generic\] Requested format|ffmpeg (could not be|not) found/i]],
];

/** What is not known to be about the link counts against the platform, so that it is noticed. */
export function reasonIn(error: string): FailureReason {
  // The user's link and its id are quoted in errors, and may hold any of the phrases.
  const said = error
    .replace(/\bhttps?:\/\/\S+/g, '')
    .replace(/^(ERROR: \[generic\]) .*?: /gm, '$1 ')
    .replace(/^(ERROR: \[[^\]]+\]) \S+: /gm, '$1 ');
  const found = PHRASES.find(([, phrases]) => phrases.some((phrase) => phrase.test(said)));
  return found?.[0] ?? 'source-failed';
}

/** Judged by the errors alone: a warning is about something that yt-dlp went on without. */
export function ytDlpFailure(stderr: string): JobFailure {
  const errors = stderr.split(/^(?=ERROR: |WARNING: )/m).filter((one) => one.startsWith('ERROR: '));
  if (errors.length === 0) return new JobFailure('source-failed', stderr);
  return new JobFailure(reasonIn(errors.join('')), errors.join(''));
}
