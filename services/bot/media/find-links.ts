import { OTHER_PLATFORM, platformOf } from '../../domain/media/platforms.ts';
import type { MediaPolicy } from '../../domain/media/policy.ts';

const WITH_SCHEME = /[a-z][a-z0-9]{1,15}:\/\/.*/i;
const WITHOUT_SCHEME = /^[a-z0-9.-]+\.[a-z]{2,}\/./i;
const OPENING = /^[(<«"'“]+/;
const CLOSING = '.,;:!?>»"\'”…';

/** A bracket that the link itself opened is a part of it. */
function withoutPunctuation(word: string): string {
  let end = word.length;
  const closing = word.includes('(') ? CLOSING : `${CLOSING})`;
  while (end > 0 && closing.includes(word[end - 1]!)) end -= 1;
  return word.slice(0, end);
}

/**
 * The links in a message, and its other words. With no scheme only a known platform's address is a
 * link, since `act.final/2027` is more likely a search.
 */
export function findLinks(
  text: string,
  policy: Pick<MediaPolicy, 'platforms'>,
): { links: string[]; rest: string } {
  const links: string[] = [];
  const rest: string[] = [];
  for (const word of text.split(/[\s\u200b-\u200f]+/)) {
    const bare = word.replace(OPENING, '');
    const guess = WITHOUT_SCHEME.test(bare) ? URL.parse(`https://${bare}`) : null;
    const isKnown = guess !== null && platformOf(guess, policy).name !== OTHER_PLATFORM;
    const link = isKnown ? `https://${bare}` : WITH_SCHEME.exec(word)?.[0];
    if (link === undefined) rest.push(word);
    else links.push(withoutPunctuation(link));
  }
  return { links, rest: rest.join(' ') };
}
