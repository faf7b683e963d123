import { channelOwner, credits, isTopic, readArtist } from './credits.ts';
import { isLabel, readNotes } from './notes.ts';
import type { Track, Upload } from './ranking.ts';
import { DASH } from './segments.ts';
import { wordsOf } from './spelling.ts';

const withoutLabels = (title: string): string =>
  title.replace(/\s*[([]([^()[\]]*)[)\]]/g, (whole, note: string) =>
    isLabel(wordsOf(note)) ? '' : whole,
  ) || title;

/** The artist and title of an upload that a link leads to. */
export function trackOf({ title, channel, artist, durationSeconds }: Upload): Track {
  const owner = artist || channelOwner(channel);
  const named = (by: string, name: string): Track => ({
    artist: by.trim(),
    title: withoutLabels(name).trim(),
    durationSeconds,
  });
  const dash = DASH.exec(title);
  if (!dash || isTopic(channel)) return named(owner, title);
  const [left, right] = [title.slice(0, dash.index), title.slice(dash.index + dash[0].length)];
  const isOwner = (text: string): boolean =>
    credits(wordsOf(withoutLabels(text)), readArtist(owner));
  if (isOwner(left)) return named(left, right);
  if (isOwner(right)) return named(withoutLabels(right), left);
  // As in "Title - 2011 Remaster".
  const onlyNotes = readNotes([wordsOf(right)]).others.length === 0;
  return artist || (owner && onlyNotes) ? named(owner, title) : named(left, right);
}

/** A name that was typed all in lower case takes its capitals from the upload. */
export function recased(typed: string, { title, channel }: Upload): string {
  if (typed !== typed.toLowerCase()) return typed;
  return new RegExp(RegExp.escape(typed), 'iu').exec(`${title}\n${channel}`)?.[0] ?? typed;
}
