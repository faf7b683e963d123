/**
 * A pass has two secrets: its number, which ends its address, and its PIN. Both are digits, because
 * digits are what people dictate best on the phone, in any language.
 *
 * Six digits can be tried in no time against any hash, so the PIN's hash is keyed with the number,
 * which is not stored. Finding a number from its hash takes up to 10^20 runs of PBKDF2, which is
 * about 2^79 hashes.
 */
import { createHmac, pbkdf2, randomInt } from 'node:crypto';
import { promisify } from 'node:util';
import { PASS_PATH } from '../web-inbox/paths.ts';

export const NUMBER_DIGITS = 20;
export const PIN_DIGITS = 6;
const ITERATIONS = 4_096;

export const mintDigits = (count: number): string =>
  Array.from({ length: count }, () => randomInt(10)).join('');

/** Drops the spaces, dashes and dots with which people group digits. */
export const bareDigits = (typed: string): string =>
  typed.normalize('NFKC').replace(/[\s\p{Pd}\p{Cf}−.,]/gu, '');

/** The number's digits, or undefined if the text is not a number or an address that ends in one. */
export function readPassNumber(typed: string): string | undefined {
  const last = bareDigits(typed).replace(/\/$/, '').split('/').at(-1)!;
  return last.length === NUMBER_DIGITS && /^\d+$/.test(last) ? last : undefined;
}

/** As in `/my/pass/4821-0937-5566-1204-7783`. */
export const passPath = (number: string): string =>
  `${PASS_PATH}/${number.match(/\d{4}/g)!.join('-')}`;

export interface PassHashes {
  /** Both are in hex. */
  numberHash: string;
  pinHash: (pin: string) => string;
}

export async function hashPass(number: string): Promise<PassHashes> {
  const key = await promisify(pbkdf2)(number, 'talon pass', ITERATIONS, 32, 'sha256');
  const keyed = (text: string): string => createHmac('sha256', key).update(text).digest('hex');
  return { numberHash: keyed('number'), pinHash: (pin) => keyed(`pin ${pin}`) };
}
