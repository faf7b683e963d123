import {
  channelOwner,
  credits,
  isTopic,
  isWhole,
  readArtist,
  strangersIn,
  type Artist,
} from './credits.ts';
import { beginsCredit, beginsNote, isLabel, readNotes, type Notes } from './notes.ts';
import { cutsOf, segmentsOf, type Segment } from './segments.ts';
import { sameName, wordsOf } from './spelling.ts';

// A name matches only if every word of it is accounted for: as the title, the artist or a note.
// Versions are looked for in the notes alone, so a song called "Live Wire" is no concert.

/** One way to understand a request. */
export interface Reading {
  artist: Artist;
  title: string[];
  notes: Notes;
}

export interface UploadName {
  title: string;
  channel: string;
  /** As the source's own metadata has it. */
  artist: string;
}

export interface NameMatch {
  /** Something is unexplained, so the duration has to vouch for it. */
  doubtful: boolean;
  /** Artists who were not asked for are credited too. */
  shared: boolean;
  score: number;
}

/** A channel named for one of these uploads nothing else, whatever its titles say. */
const TRADES = ['cover', 'karaoke', 'instrumental', 'nightcore', 'slowed', 'sped-up', '8d'];

/** What is left of one, as in "01. Artist - Title.mp3". */
const FILE_NAME = /^\d\d[.)]\s|\.(?:mp3|m4a|wav|flac|mp4|wmv|avi)$/gi;

/** A `loose` reading takes the end of "Paper Moons live" for a note. */
export function readRequest(artist: string, title: string, loose = false): Reading {
  const segments = segmentsOf(title);
  const main = segments.find(({ bracketed }) => !bracketed) ?? segments[0];
  const [head = main?.words ?? [], tail = []] =
    cutsOf(main?.words ?? []).findLast(([, rest]) => (loose ? beginsNote : beginsCredit)(rest)) ??
    [];
  const notes = segments.filter((segment) => segment !== main).map(({ words }) => words);
  return { artist: readArtist(artist), title: head, notes: readNotes([tail, ...notes]) };
}

/** If the words are the title and at most a note, that note. */
function afterTitle(words: string[], title: string[]): string[] | undefined {
  const [, tail] = cutsOf(words).find(([head]) => sameName(head, title)) ?? [];
  return tail && (tail.length === 0 || beginsNote(tail)) ? tail : undefined;
}

/** "Artist Title", "Artist-Title" and "Title by Artist" have nothing to part them at. */
function partAtArtist(segment: Segment, { artist, title }: Reading): Segment[] {
  const cut = cutsOf(segment.words).find(
    ([head, tail]) => isWhole(head, artist) || (tail[0] === 'by' && isWhole(tail.slice(1), artist)),
  );
  if (!cut) return [segment];
  const [head, tail] = cut;
  const parts = [head, tail[0] === 'by' ? tail.slice(1) : tail];
  const holdsTitle = parts.some((words) => afterTitle(words, title));
  return holdsTitle ? parts.map((words) => ({ ...segment, words })) : [segment];
}

const lacking = (words: string[], among: string[]): string[] =>
  words.filter((word) => !among.some((other) => sameName([word], [other])));

function matchAround(
  { artist, notes: asked }: Reading,
  upload: UploadName,
  rest: Segment[],
  titleAt: number,
): NameMatch | undefined {
  const channel = [upload.channel, channelOwner(upload.channel)].map(wordsOf);
  const ownChannel = channel.some((words) => credits(words, artist));
  const listed = wordsOf(upload.artist);
  const credit = rest.find(({ words, bracketed }) => !bracketed && credits(words, artist));
  if (!credit && !ownChannel && !credits(listed, artist)) return undefined;

  const notes = rest.filter((segment) => segment !== credit);
  const creditAt = credit ? rest.indexOf(credit) : -1;
  const notesFrom = Math.max(titleAt, creditAt);
  const strangers = credit ? strangersIn(credit.words, artist) : [];
  const found = readNotes(notes.map(({ words }) => words));
  // As in "Artist x Nightcore - Title".
  for (const version of readNotes(strangers).versions) found.versions.add(version);
  if (!ownChannel) {
    const trades = readNotes(channel).versions;
    if (asked.versions.size === 0 && TRADES.some((trade) => trades.has(trade))) return undefined;
    if (asked.versions.size === 0 && isTopic(upload.channel)) return undefined;
  }
  if (found.versions.symmetricDifference(asked.versions).size > 0) return undefined;

  const known = [...asked.others, ...artist.names.flat()];
  const extra = lacking(found.others, known);
  const missing = lacking(asked.others, found.others);
  // Another remixer, another concert, another subtitle.
  if (missing.length > 0 && (extra.length > 0 || asked.versions.size > 0)) return undefined;
  // Unknown words between dashes are the real artist or the real title.
  const unexplained = notes.some((note) => {
    const { versions, others } = readNotes([note.words]);
    if (note.bracketed || versions.size > 0) return false;
    return rest.indexOf(note) < notesFrom
      ? !isLabel(note.words)
      : lacking(others, known).length > 0;
  });
  if (unexplained) return undefined;

  const everything = [...wordsOf(upload.title), ...channel.flat(), ...listed];
  const partOfBand =
    ![credit?.words ?? [], ...channel].some((words) => isWhole(words, artist)) &&
    lacking(artist.inseparable.flat(), everything).length > 0;
  const anyOfVersion = asked.versions.values().some((version) => !version.startsWith('part-'));
  const shared = strangers.length > 0;
  // In "X - Salt and Pepper", that is more likely a title than Salt with a guest.
  const mayBeTitle = shared && creditAt > titleAt;
  return {
    shared,
    doubtful: partOfBand || mayBeTitle || missing.length > 0 || (extra.length > 0 && !anyOfVersion),
    score:
      (ownChannel ? 20 : 0) +
      (ownChannel && isTopic(upload.channel) ? 10 : 0) -
      // A video often has a scene before the song.
      (everything.some((word) => /^(?:video|клип\S*|видео)$/.test(word)) ? 5 : 0) -
      (extra.length + missing.length > 0 ? 15 : 0) -
      (shared ? 25 : 0),
  };
}

export function matchName(reading: Reading, upload: UploadName): NameMatch | undefined {
  const plain = segmentsOf(upload.title.replace(FILE_NAME, ''));
  const parted = plain.flatMap((segment) => partAtArtist(segment, reading));
  for (const segments of [plain, parted]) {
    const allBracketed = segments.every(({ bracketed }) => bracketed);
    for (const segment of segments.filter(({ bracketed }) => !bracketed || allBracketed)) {
      const tail = afterTitle(segment.words, reading.title);
      if (!tail) continue;
      const titleAt = segments.indexOf(segment);
      const rest = segments.with(titleAt, { words: tail, bracketed: true });
      const match = matchAround(reading, upload, rest, titleAt);
      if (match) return match;
    }
  }
  return undefined;
}
