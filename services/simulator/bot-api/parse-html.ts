import type { MessageEntity } from 'grammy/types';
import { Refusal } from '../telegram/refusal.ts';

export interface FormattedText {
  text: string;
  entities: MessageEntity[];
}

const TAGS = new Map<string, MessageEntity['type']>([
  ['b', 'bold'],
  ['strong', 'bold'],
  ['i', 'italic'],
  ['em', 'italic'],
  ['u', 'underline'],
  ['ins', 'underline'],
  ['s', 'strikethrough'],
  ['strike', 'strikethrough'],
  ['del', 'strikethrough'],
  ['tg-spoiler', 'spoiler'],
  ['span', 'spoiler'],
  ['a', 'text_link'],
  ['code', 'code'],
  ['pre', 'pre'],
  ['blockquote', 'blockquote'],
]);
const NAMED = { lt: '<', gt: '>', amp: '&', quot: '"' };
const TOKEN = /([^<]+)|<(\/?)([^\s>]*)((?:"[^"]*"|'[^']*'|[^>"'])*)(>?)/g;
const ATTRIBUTE = /([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;

/** Telegram knows four names and numeric references; any other `&` stays as written. */
function unescape(text: string): string {
  return text.replace(
    /&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#(\d{1,7}|x[\da-fA-F]{1,6}));?/g,
    (whole, name: keyof typeof NAMED | undefined, number: string) => {
      if (name) return NAMED[name];
      const code = Number(`0${number}`);
      return code > 0 && code < 0x10ffff ? String.fromCodePoint(code) : whole;
    },
  );
}

function readAttributes(written: string): Map<string | undefined, string> {
  return new Map(
    Array.from(written.matchAll(ATTRIBUTE), ([, name, double, single, bare]) => [
      name,
      unescape(double ?? single ?? bare ?? ''),
    ]),
  );
}

/** `parse_mode: HTML`, which is far stricter than a browser: a stray `<` refuses the message. */
export function parseHtml(html: string): FormattedText {
  const refuse = (fault: string): Refusal => Refusal.badRequest(`can't parse entities: ${fault}`);
  let text = '';
  const entities: MessageEntity[] = [];
  const open: { name: string; entity: MessageEntity | undefined }[] = [];

  for (const token of html.matchAll(TOKEN)) {
    const [, plain, slash, writtenName = '', rest = '', bracket] = token;
    if (plain !== undefined) {
      text += unescape(plain);
      continue;
    }
    const name = writtenName.toLowerCase();
    const at = (): string => `at byte offset ${Buffer.byteLength(html.slice(0, token.index))}`;
    if (slash) {
      const start = open.pop();
      if (start === undefined) throw refuse(`Unexpected end tag ${at()}`);
      if (!bracket) throw refuse(`Unclosed end tag ${at()}`);
      if (name !== '' && name !== start.name) {
        throw refuse(`Unmatched end tag ${at()}, expected "</${start.name}>", found "</${name}>"`);
      }
      const { entity } = start;
      if (entity) entities.push({ ...entity, length: text.length - entity.offset });
      continue;
    }
    let type = TAGS.get(name);
    if (type === undefined) throw refuse(`Unsupported start tag "${name}" ${at()}`);
    if (!bracket) throw refuse(`Unclosed start tag ${at()}`);
    const attributes = readAttributes(rest);
    if (name === 'span' && attributes.get('class') !== 'tg-spoiler') {
      throw refuse(`Tag "span" must have class "tg-spoiler" ${at()}`);
    }
    if (type === 'blockquote' && attributes.has('expandable')) type = 'expandable_blockquote';
    const url = type === 'text_link' ? attributes.get('href') : undefined;
    const entity = { type, offset: text.length, length: 0, ...(url && { url }) } as MessageEntity;
    open.push({ name, entity: type === 'text_link' && !url ? undefined : entity });
  }

  const unclosed = open.pop();
  if (unclosed) throw refuse(`Can't find end tag corresponding to start tag "${unclosed.name}"`);
  return { text, entities };
}
