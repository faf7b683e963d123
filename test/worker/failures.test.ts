import { globSync, readFileSync } from 'node:fs';
import t from 'tap';
import { installYtDlp } from '../../infra/local/media.ts';
import { isBlock, isUserFailure, type FailureReason } from '../../services/domain/media/job.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { JobFailure } from '../../services/worker/tools/job-failure.ts';
import { ytDlpFailure } from '../../services/worker/tools/yt-dlp-failures.ts';
import { warningIn } from '../../services/worker/tools/yt-dlp-warnings.ts';
import { whyNone } from '../../services/worker/track/fetch-track.ts';
import { ERRORS, WARNINGS } from './yt-dlp-messages.ts';

await installYtDlp();
const [sourceDir] = globSync(packagePath('.venv/lib/*/site-packages/yt_dlp'));
/** With the strings that go on over several lines joined. */
const sourceOf = (file: string) =>
  readFileSync(`${sourceDir}/${file}.py`, 'utf8').replace(/'\n\s*f?'/g, '');
const filledIn = (message: string) => message.replace(/[«»]/g, '');
const reasonOf = (stderr: string) => ytDlpFailure(`${stderr}\n`).reason;

t.test('each message in the tables is in the pinned source', async (t) => {
  for (const [file, rows] of [...Object.entries(ERRORS), ...Object.entries(WARNINGS)]) {
    const source = sourceOf(file);
    const pieces = rows.flatMap(([, message]) => message.split(/«[^»]*»/));
    t.same(
      pieces.filter((piece) => !source.includes(piece)),
      [],
      file,
    );
  }
});

t.test("each of yt-dlp's errors and warnings is told as what it means", async (t) => {
  for (const [reason, message] of Object.values(ERRORS).flat()) {
    t.equal(reasonOf(`ERROR: [site] id: ${filledIn(message)}`), reason, message);
  }
  for (const [warning, message] of Object.values(WARNINGS).flat()) {
    t.equal(warningIn(`WARNING: [site] ${filledIn(message)}`), warning, message);
  }
});

t.test('a block counts against the platform, and what is about the link does not', async (t) => {
  const blocks = ['blocked', 'needs-cookies'] as const;
  const links = ['private', 'gone', 'drm', 'country-blocked', 'unknown-host', 'live'] as const;
  t.same([...blocks, ...links].filter(isBlock), blocks);
  t.same([...blocks, ...links].filter(isUserFailure), links);
});

t.test("neither a warning nor the link's own words decide the reason", async (t) => {
  const noSuchHost = 'Unable to download webpage: CONNECT tunnel failed, response 530';
  for (const [reason, stderr] of [
    ['gone', 'WARNING: [x] HTTP Error 429\nERROR: [x] a: Requested tweet is unavailable'],
    ['source-failed', 'WARNING: [x] This video is private\nTraceback (most recent call last):'],
    ['source-failed', 'ERROR: [generic] my private: Unable to download: HTTP Error 403: Forbidden'],
    ['gone', 'ERROR: [generic] captcha: Unable to download webpage: HTTP Error 404: Not Found'],
    ['unsupported', 'ERROR: [generic] Requested format is not available.'],
    ['unknown-host', `ERROR: [generic] a: ${noSuchHost}`],
    ['source-failed', `ERROR: [Instagram] a: ${noSuchHost}`],
  ]) {
    t.equal(reasonOf(stderr), reason, stderr);
  }
});

t.test('a track is "not found" only if no upload was that recording', async (t) => {
  for (const [expected, ...reasons] of [
    ['not-found'],
    ['not-found', 'not-found'],
    ['blocked', 'too-long', 'blocked', 'not-found'],
    ['country-blocked', 'gone', 'country-blocked'],
    ['drm', 'not-found', 'drm'],
    ['no-open-copy', 'private', 'not-found'],
    ['no-open-copy', 'gone'],
  ] as FailureReason[][]) {
    t.equal(whyNone(reasons.map((reason) => new JobFailure(reason))).reason, expected);
  }
});
