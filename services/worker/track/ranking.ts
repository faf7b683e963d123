import { matchName, readRequest, type UploadName } from './name-match.ts';

export interface Track {
  artist: string;
  title: string;
  /** Known only from a link. */
  durationSeconds: number | null;
}

export interface Upload extends UploadName {
  url: string;
  durationSeconds: number | null;
}

export interface Candidate {
  upload: Upload;
  /** The request as it was understood: artist and title may have changed places. */
  track: Track;
  /** The least and the most seconds that the file itself may last. */
  lasts: Span;
}

export type Span = [least: number, most: number];

/** Previews last 30 seconds. Past the upper end come albums and loops. */
export const A_SONG: Span = [35, 20 * 60];
const LONGEST_EXCERPT_SECONDS = 95;
const VOUCHING_SECONDS = 3;

export const within = (seconds: number, [least, most]: Span): boolean =>
  seconds >= least && seconds <= most;

export function about(seconds: number): Span {
  const slack = Math.min(Math.max(8, seconds * 0.05), seconds * 0.2 + 1);
  return [seconds - slack, seconds + slack];
}

function spanFor({ durationSeconds }: Track, versions: Set<string>, doubtful: boolean) {
  if (durationSeconds === null) {
    if (doubtful) return undefined;
    const long = versions.has('loop') || versions.has('album');
    return [versions.has('preview') ? 1 : A_SONG[0], long ? Infinity : A_SONG[1]] satisfies Span;
  }
  return doubtful
    ? ([durationSeconds - VOUCHING_SECONDS, durationSeconds + VOUCHING_SECONDS] satisfies Span)
    : about(durationSeconds);
}

type Scored = Candidate & { score: number };

function rankAs(track: Track, way: 'literal' | 'loose' | 'swapped', uploads: Upload[]): Scored[] {
  const reading = readRequest(track.artist, track.title, way === 'loose');
  const matches = uploads.flatMap((upload) => {
    const match = matchName(reading, upload);
    const span = match && spanFor(track, reading.notes.versions, match.doubtful);
    if (!match || !span || (way === 'swapped' && match.shared)) return [];
    if (upload.durationSeconds === null) return [{ upload, span, score: match.score }];
    if (!within(upload.durationSeconds, span)) return [];
    // A file far from its own listing is cut short, or something else.
    const [least, most] = about(upload.durationSeconds);
    const narrowed: Span = [Math.max(least, span[0]), Math.min(most, span[1])];
    return [{ upload, span: narrowed, score: match.score }];
  });

  // With no duration to go by, the uploads are measured against each other.
  const listed = matches.flatMap(({ upload }) => upload.durationSeconds ?? []);
  listed.sort((a, b) => a - b);
  const usual = track.durationSeconds ?? listed[Math.floor((listed.length - 1) / 2)] ?? 0;
  const excerptUnder = reading.notes.versions.has('preview')
    ? 0
    : Math.min(LONGEST_EXCERPT_SECONDS, (listed.at(-1) ?? 0) * 0.6);
  const distance = ({ durationSeconds }: Upload): number =>
    durationSeconds === null ? 15 : Math.min(15, Math.abs(durationSeconds - usual));

  return matches
    .filter(({ upload }) => (upload.durationSeconds ?? Infinity) >= excerptUnder)
    .map(({ upload, score, span: [least, most] }): Scored => ({
      upload,
      track,
      lasts: [Math.max(least, excerptUnder), most],
      score: score - distance(upload),
    }))
    .sort((a, b) => b.score - a.score);
}

/**
 * The uploads that are this track, the best first. What a person typed may end in a version with no
 * brackets, which is tried if the literal title finds nothing, or may have the title first.
 */
export function rankUploads(track: Track, uploads: Upload[], typed: boolean): Candidate[] {
  const literal = rankAs(track, 'literal', uploads);
  if (!typed) return literal;
  const asTyped = literal.length > 0 ? literal : rankAs(track, 'loose', uploads);
  const swapped = rankAs(
    { ...track, artist: track.title, title: track.artist },
    'swapped',
    uploads,
  );
  const best = ([first]: Scored[]): number => first?.score ?? -Infinity;
  return best(swapped) > best(asTyped) ? swapped : asTyped;
}
