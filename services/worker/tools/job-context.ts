import type { JobProgress, JobResult } from '../../domain/media/job.ts';
import type { MediaPolicy } from '../../domain/media/policy.ts';
import type { Warning } from './yt-dlp-warnings.ts';

/** All that one run of one job is given. */
export interface JobContext {
  /** Aborts, with a `JobFailure` as its reason, on a cancel, a limit or the worker's stop. */
  signal: AbortSignal;
  /** This run's own folder. Its size is watched, and it is removed when the run ends. */
  workDir: string;
  limits: { maxBytes: number; maxDurationSeconds: number };
  policy: MediaPolicy;
  /** Of every program that the run starts: 0 to 19. */
  niceness: number;
  /** Set if the run shares its memory with another. See `inMemoryTurn`. */
  turnDir?: string | undefined;
  ytDlp: { path: string; proxyUrl: string; cookies?: string | undefined };
  /** Cheap to call often. */
  report: (progress: JobProgress) => void;
  warn: (warning: Warning) => void;
}

/** What a run has made. Both files lie in its `workDir`. The words are cut to size later. */
export interface Fetched extends Omit<
  Extract<JobResult, { kind: 'done' }>,
  'kind' | 'hasThumbnail'
> {
  file: string;
  thumbnail: string | undefined;
}
