import { sendingWords, type SendingWords } from '../sendings/sending-words.ts';

/**
 * A caption's first line is the title, and the rest the note. If that line is too long for a title,
 * all of it is the note. Null if the caption fits neither way.
 */
export function wordsOfCaption(caption: string | null): SendingWords | null {
  const [title, ...rest] = (caption ?? '').trim().split('\n');
  if (!title) return {};
  const note = rest.join('\n').trim() || undefined;
  const read = (words: object): SendingWords | undefined => sendingWords.safeParse(words).data;
  return read({ title, note }) ?? read({ note: caption }) ?? null;
}
