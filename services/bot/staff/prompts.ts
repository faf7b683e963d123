import { fmt } from '@grammyjs/parse-mode';
import { addPrompt, type Draft } from '../../domain/drafts/drafts.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { reply, type BotContext } from '../context.ts';
import { editMessage, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { fileLine } from './draft-messages.ts';
import { STAFF_WORDING } from './wording.ts';

export function answeredPrompt(reader: Reader, draft: Draft): BotMessage {
  return { text: fmt`${fileLine(reader, draft)}\n\n${reader.words(STAFF_WORDING).continued}` };
}

/** For an album's further files. If the edit fails, "Send" still refuses a list that has changed. */
export async function amendPrompt(
  ctx: BotContext,
  draft: Draft,
  message: BotMessage,
): Promise<void> {
  const last = draft.promptIds.at(-1);
  if (last !== undefined)
    await editMessage(ctx.api, ctx.account.telegramId, last, message).catch(() => {});
}

/** Asks about a draft in a new message. Only that one takes taps from then on. */
export async function prompt(
  database: Database,
  ctx: BotContext,
  draft: Draft,
  message: BotMessage,
): Promise<void> {
  await addPrompt(database, draft, (await reply(ctx, message)).message_id);
  const previous = draft.promptIds.at(-1);
  if (previous === undefined) return;
  // If the edit fails, a tap on the old prompt is still refused, and takes its buttons off.
  const answered = answeredPrompt(ctx, draft);
  await editMessage(ctx.api, ctx.account.telegramId, previous, answered).catch(() => {});
}
