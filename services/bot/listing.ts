import type { FormattedString } from '@grammyjs/parse-mode';

const MAX_LISTED = 10;
/** Telegram takes 4,096 characters. The rest is for the heading and the closing words. */
const MAX_LIST_LENGTH = 3_300;

/** The paragraphs of as many of the first items as fit in one message, and one about the others. */
export function listing<Item>(
  items: readonly Item[],
  describe: (item: Item) => FormattedString,
  more: (count: number) => string,
): (FormattedString | string)[] {
  let room = MAX_LIST_LENGTH;
  const listed = items
    .slice(0, MAX_LISTED)
    .map(describe)
    .filter(({ text }) => (room -= text.length + 2) >= 0);
  return listed.length < items.length ? [...listed, more(items.length - listed.length)] : listed;
}
