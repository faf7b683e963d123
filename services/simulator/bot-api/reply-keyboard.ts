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

/** The reply keyboard in a `reply_markup`, if it has a button. Those without text are dropped. */
export function readReplyKeyboard(written: object): ReplyKeyboard | undefined {
  const markup = check(markupSchema, written, "can't parse keyboard button: ");
  const keyboard = markup.keyboard
    .map((row) => row.filter(({ text }) => text !== ''))
    .filter((row) => row.length > 0);
  return keyboard.length > 0 ? { ...markup, keyboard } : undefined;
}
