import { rm } from 'node:fs/promises';
import { isUserFailure, type FailureReason, type MusicJob } from '../../domain/media/job.ts';
import type { Fetched, JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';
import { makeFolder } from '../tools/make-folder.ts';
import { makeAudio } from './make-audio.ts';
import { rankUploads, type Candidate } from './ranking.ts';
import { readLink, type Linked } from './read-link.ts';
import { searchSources } from './search.ts';
import { recoverableFailure } from './recoverable-failure.ts';

const MOST_TRIED = 5;
/** These are as true of the track as of one upload of it. */
const WORTH_TELLING: FailureReason[] = ['country-blocked', 'drm', 'live', 'too-long', 'too-large'];

/** Why no upload would do. "Not found" is true only if none of them was the recording. */
export function whyNone(failures: JobFailure[]): JobFailure {
  const told =
    failures.find(({ reason }) => !isUserFailure(reason)) ??
    failures.find(({ reason }) => WORTH_TELLING.includes(reason));
  if (told) return told;
  const closed = failures.find(({ reason }) => reason !== 'not-found');
  return new JobFailure(closed ? 'no-open-copy' : 'not-found', (closed ?? failures.at(-1))?.detail);
}

/** From a track's link, or its artist and title, to a tagged file of that very recording. */
export async function fetchTrack(
  { wanted, fitBytes }: MusicJob,
  context: JobContext,
): Promise<Fetched> {
  const { track, coverUrl, itself }: Linked =
    'url' in wanted
      ? await readLink(wanted.url, context)
      : { track: { ...wanted, durationSeconds: null }, coverUrl: undefined };
  if ((track.durationSeconds ?? 0) > context.limits.maxDurationSeconds) {
    throw new JobFailure('too-long');
  }

  async function* candidates(): AsyncGenerator<Candidate> {
    if (itself) yield itself;
    if (!track.artist || !track.title) return;
    const uploads = await searchSources(track, context);
    yield* rankUploads(track, uploads, !('url' in wanted)).slice(0, MOST_TRIED);
  }

  const failures: JobFailure[] = [];
  for await (const candidate of candidates()) {
    const workDir = await makeFolder(context.workDir, 'candidate-');
    try {
      return await makeAudio(candidate, { fitBytes, coverUrl }, { ...context, workDir });
    } catch (error) {
      failures.push(recoverableFailure(error, context));
      await rm(workDir, { recursive: true, force: true });
    }
  }
  // With no name to search by, what was wrong with the link is all there is to say.
  if (!track.artist && failures[0]) throw failures[0];
  throw whyNone(failures);
}
