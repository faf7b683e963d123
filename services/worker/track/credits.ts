import { sameName, wordsOf } from './spelling.ts';

const GUESTS = / (?:feat|ft|featuring|при уч\S*) /;
const JOINER = / (?:[,&xх]|and|и|vs|with|feat|ft|featuring|при уч\S*) /;
const BAND_JOINER = / (?:&|and|и) /;
const TOPIC = /\s[-–—]\s(?:topic|тема)$/i;
const CHANNEL_ENDING = /(?:[\s_-]*(?:vevo|official|music|channel|tv|официальный|канал)){1,3}$/i;

const bare = (name: string): string[] => name.replace(/^(?:the|группа|гр) /, '').split(' ');
const namesIn = (words: string[]): string[][] => words.join(' ').split(JOINER).map(bare);

export interface Artist {
  /** Without guests. */
  whole: string[];
  /** Everyone named, the lead first. */
  names: string[][];
  /** "Salt & Iron" may be one band, which an upload by "Salt" is not by. */
  inseparable: string[][];
}

export function readArtist(text: string): Artist {
  const words = wordsOf(text);
  const [hosts = ''] = words.join(' ').split(GUESTS);
  return {
    whole: hosts.split(' '),
    names: namesIn(words),
    inseparable: BAND_JOINER.test(hosts) ? namesIn(hosts.split(' ')) : [],
  };
}

export const isWhole = (words: string[], { whole }: Artist): boolean =>
  sameName(words, whole) || sameName(bare(words.join(' ')), bare(whole.join(' ')));

/** Whether the words are a list of artists that has the lead in it. */
export function credits(words: string[], artist: Artist): boolean {
  const [lead = []] = artist.names;
  return isWhole(words, artist) || namesIn(words).some((name) => sameName(name, lead));
}

/** The artists in such a list, but the lead and those others that were asked for. */
export const strangersIn = (words: string[], artist: Artist): string[][] =>
  isWhole(words, artist)
    ? []
    : namesIn(words).filter((name) => !artist.names.some((known) => sameName(name, known)));

/** YouTube makes such a channel for each artist, from what the labels give it. */
export const isTopic = (channel: string): boolean => TOPIC.test(channel);

/** "Name - Topic", "NameVEVO" and "Name Official" without their endings. */
export const channelOwner = (channel: string): string =>
  channel.replace(isTopic(channel) ? TOPIC : CHANNEL_ENDING, '');
