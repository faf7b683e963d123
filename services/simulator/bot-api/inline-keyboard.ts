import type { InlineKeyboardButton, InlineKeyboardMarkup } from 'grammy/types';
import { z } from 'zod';
import { check } from '../request-body.ts';
import { Refusal } from '../telegram/refusal.ts';

const buttonSchema = z.object({
  text: z.string(),
  style: z.enum(['primary', 'success', 'danger']).optional(),
  url: z.string().optional(),
  callback_data: z.string().optional(),
});
const markupSchema = z.object({ inline_keyboard: z.array(z.array(buttonSchema)).default([]) });

const MAX_DATA_BYTES = 64;
const MAX_BUTTONS = 100;
const UNREADABLE = "can't parse inline keyboard button: ";

function checkUrl(written: string, publicUrl: string): void {
  const invalid = (reason: string): Refusal =>
    Refusal.badRequest(`inline keyboard button URL '${written}' is invalid: ${reason}`);
  const url = URL.parse(written.includes('://') ? written : `http://${written}`);
  if (url === null) throw invalid('Wrong HTTP URL');
  if (url.protocol === 'tg:' || url.origin === publicUrl) return;
  if (!/^https?:$/.test(url.protocol)) throw invalid('Unsupported URL protocol');
  if (!/[.:]/.test(url.hostname)) throw invalid('Wrong HTTP URL');
}

function readButton(
  { url, callback_data, ...face }: z.output<typeof buttonSchema>,
  publicUrl: string,
): InlineKeyboardButton {
  if (url) {
    checkUrl(url, publicUrl);
    return { ...face, url };
  }
  if (!callback_data) {
    throw Refusal.badRequest(`${UNREADABLE}Text buttons are unallowed in the inline keyboard`);
  }
  if (Buffer.byteLength(callback_data) > MAX_DATA_BYTES) {
    throw Refusal.badRequest('BUTTON_DATA_INVALID');
  }
  return { ...face, callback_data };
}

/** The inline keyboard in a `reply_markup`, if it has a button. */
export function readInlineKeyboard(
  written: object,
  publicUrl: string,
): InlineKeyboardMarkup | undefined {
  const rows = check(markupSchema, written, UNREADABLE)
    .inline_keyboard.map((row) => row.map((button) => readButton(button, publicUrl)))
    .filter((row) => row.length > 0);
  if (rows.flat().length > MAX_BUTTONS) throw Refusal.badRequest('reply markup is too long');
  return rows.length > 0 ? { inline_keyboard: rows } : undefined;
}
