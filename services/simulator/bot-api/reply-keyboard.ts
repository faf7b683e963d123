import { z } from 'zod';
import { check } from '../request-body.ts';
import { replyButtonSchema, replyKeyboardSchema, type ReplyKeyboard } from '../state-file.ts';

const buttonSchema = z.preprocess(
  (button) => (typeof button === 'string' ? { text: button } : button),
  replyButtonSchema,
);
const markupSchema = replyKeyboardSchema.extend({
  keyboard: z.array(z.array(buttonSchema)).default([]),
});

const MAX_ROW_BUTTONS = 12;
const MAX_BUTTONS = 300;

/**
 * The reply keyboard in a `reply_markup`, if it has a button.
 * Telegram silently drops the buttons that have no text, and those past its limits.
 */
export function readReplyKeyboard(written: object): ReplyKeyboard | undefined {
  const markup = check(markupSchema, written, "can't parse keyboard button: ");
  const keyboard: ReplyKeyboard['keyboard'] = [];
  let room = MAX_BUTTONS;
  for (const row of markup.keyboard) {
    const kept = row.filter(({ text }) => text !== '').slice(0, Math.min(MAX_ROW_BUTTONS, room));
    if (kept.length > 0) keyboard.push(kept);
    room -= kept.length;
  }
  return keyboard.length > 0 ? { ...markup, keyboard } : undefined;
}
