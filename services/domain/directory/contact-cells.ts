import { displayName } from '../plain-name.ts';
import { contactEmail, contactPhone } from './contacts.ts';
import type { SkipReason } from './skipped-values.ts';
import { ERROR_CELL, MADE_A_DATE, MADE_A_NUMBER } from './spreadsheet-damage.ts';

/** A value found in a cell. With a `reason` it is not taken. */
export interface Piece {
  value: string;
  reason?: SkipReason;
}

/** Far more than a client's contacts need. It bounds the work of the patterns below. */
const MAX_CELL_CHARACTERS = 2000;
const MIN_PHONE_DIGITS = 5;
/** Fewer digits after a comma or a slash are an extension or another ending: `123-45-67/68`. */
const MIN_FURTHER_PHONE_DIGITS = 6;
const BETWEEN_PHONES = /([,;/|\r\n]+|\s(?:или|or)\s|\s(?=\+\d)|(?<=\d{10})\s+(?=\d{10}))/;
/** Stricter than for a typed address: `anna@example,com` is split at its comma. */
const WITH_A_DOMAIN = /^[^<>():@]+@([\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]{2,}$/u;

const countDigits = (text: string): number => text.replace(/\D/g, '').length;
/** A number copied from a phone or a web page brings direction marks with it. */
const tidy = (text: string): string =>
  text
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** A dash or a question mark is how people leave a cell empty. */
export const isBlank = (text: string): boolean => !/[\p{L}\p{N}]/u.test(text);

function readName(cell: string): Piece[] {
  const name = displayName.safeParse(
    cell.replace(/\p{Bidi_Control}/gu, '').replace(/\s+/g, ' '),
  ).data;
  const isName = name !== undefined && /\p{L}/u.test(name) && !ERROR_CELL.test(name);
  return [isName ? { value: name } : { value: cell, reason: 'bad-contact-name' }];
}

function splitPhones(cell: string): string[] {
  const [first = '', ...rest] = cell.split(BETWEEN_PHONES);
  const phones = [first];
  for (let at = 0; at < rest.length; at += 2) {
    const [mark, next] = [rest[at]!, rest[at + 1]!];
    if (isBlank(next)) continue;
    const areTwo = [phones.at(-1)!, next].every(
      (part) => countDigits(part) >= MIN_FURTHER_PHONE_DIGITS || part.includes('@'),
    );
    phones.push(areTwo ? next : phones.pop()! + mark + next);
  }
  return phones;
}

function readPhones(cell: string): Piece[] {
  if (MADE_A_NUMBER.test(cell) || MADE_A_DATE.test(cell))
    return [{ value: cell, reason: 'number-phone' }];
  if (cell.length > MAX_CELL_CHARACTERS || ERROR_CELL.test(cell))
    return [{ value: cell, reason: 'bad-phone' }];
  return splitPhones(cell).map((typed) => {
    const text = tidy(typed).replace(/^[,;/| ]+/, '');
    const looksRight = countDigits(text) >= MIN_PHONE_DIGITS && !text.includes('@');
    const phone = looksRight && contactPhone.safeParse(text).data;
    return phone ? { value: phone } : { value: typed.trim(), reason: 'bad-phone' };
  });
}

/** A space parts only whole addresses: `anna smith@example.com` is a slip, and not Smith's. */
function splitEmails(cell: string): string[] {
  return cell.split(/[,;|\r\n]|\s(?:или|or)\s/).flatMap((typed) => {
    const text = tidy(typed);
    const bare = /^[^<>@]*<([^<>]+)>$/.exec(text)?.[1] ?? text.replace(/\([^()@]*\)$/, '');
    const words = bare.split(/[ /]+/).filter(Boolean);
    return words.length > 0 && words.every((word) => word.includes('@')) ? words : [text];
  });
}

function readEmails(cell: string): Piece[] {
  if (cell.length > MAX_CELL_CHARACTERS) return [{ value: cell, reason: 'bad-email' }];
  return splitEmails(cell)
    .filter((typed) => !isBlank(typed))
    .map((typed) => {
      const text = typed.replace(/^mailto:|\.$/gi, '');
      const email = WITH_A_DOMAIN.test(text) && contactEmail.safeParse(text).data;
      return email ? { value: email } : { value: typed, reason: 'bad-email' };
    });
}

export const CELL_READERS = { name: readName, phone: readPhones, email: readEmails };
