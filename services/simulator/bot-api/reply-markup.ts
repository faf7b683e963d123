import type { InlineKeyboardMarkup } from 'grammy/types';
import { z } from 'zod';
import { check } from '../request-body.ts';
import type { ReplyKeyboard } from '../state-file.ts';
import { Refusal } from '../telegram/refusal.ts';
import { readInlineKeyboard } from './inline-keyboard.ts';
import type { Parameters } from './parameters.ts';
import { readReplyKeyboard } from './reply-keyboard.ts';

export interface ReplyMarkup {
  /** The buttons under the message: the only markup that a `Message` carries. */
  inline?: InlineKeyboardMarkup;
  /** The chat's new reply keyboard, or null to remove the present one. */
  reply?: ReplyKeyboard | null;
}

const removalSchema = z.object({ remove_keyboard: z.boolean().optional() });

/** Given several kinds at once, Telegram checks them all and takes the first in the order below. */
export function readReplyMarkup(parameters: Parameters, publicUrl: string): ReplyMarkup {
  const written = parameters.json('reply_markup', 'reply keyboard markup');
  if (written === undefined) return {};
  if (typeof written !== 'object' || written === null || Array.isArray(written)) {
    throw Refusal.badRequest('object expected as reply markup');
  }
  const reply = readReplyKeyboard(written);
  const inline = readInlineKeyboard(written, publicUrl);
  const { remove_keyboard } = check(removalSchema, written);
  if (reply) return { reply };
  if (inline) return { inline };
  return remove_keyboard ? { reply: null } : {};
}
