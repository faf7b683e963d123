import { fmt } from '@grammyjs/parse-mode';
import { InlineKeyboard, type Api } from 'grammy';
import {
  closeMediaRequest,
  recordShown,
  type MediaRequest,
} from '../../domain/media/media-requests.ts';
import { telegramFailure } from '../../platform/telegram/api.ts';
import { editMessage, sendMessage, verbatim, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { shorten } from '../user-text.ts';
import type { MediaParts } from './parts.ts';
import { MEDIA_WORDING } from './wording.ts';

const SUBJECT_LENGTH = 80;

export function readerFor(
  parts: MediaParts,
  { accountId, telegramId, language }: MediaRequest,
): Reader {
  return parts.readerOf({ id: accountId, telegramId, language });
}

export function statusLine(parts: MediaParts, request: MediaRequest): string {
  const words = readerFor(parts, request).words(MEDIA_WORDING);
  const { progress, result, place } = request;
  if (result) return words.sending;
  if (!progress) return words.waiting(place);
  const stage = words.stages[progress.stage];
  return progress.percent === null ? `${stage}…` : `${stage}: ${progress.percent}%`;
}

function about({ wanted }: MediaRequest, line: string): BotMessage {
  return { text: fmt`${verbatim(shorten(wanted.subject, SUBJECT_LENGTH))}\n\n${line}` };
}

/** False if the user has deleted the message. */
async function rewrite(api: Api, request: MediaRequest, message: BotMessage): Promise<boolean> {
  try {
    await editMessage(api, request.telegramId, request.statusMessageId!, message);
    return true;
  } catch (error) {
    if (telegramFailure(error)?.kind !== 'refused') throw error;
    return false;
  }
}

/** Sends the request's one status message, or brings it up to date. */
export async function showStatus(
  parts: MediaParts,
  api: Api,
  request: MediaRequest,
): Promise<void> {
  const line = statusLine(parts, request);
  const { cancel } = readerFor(parts, request).words(MEDIA_WORDING);
  const keyboard = new InlineKeyboard().text(cancel, `cancel:${request.id}`);
  const message = { ...about(request, line), keyboard };
  let messageId = request.statusMessageId;
  if (messageId !== null) await rewrite(api, request, message);
  else messageId = (await sendMessage(api, request.telegramId, message)).message_id;
  await recordShown(parts.database, request.id, messageId, line);
}

/** Ends a request with words in place of a file. */
export async function closeWith(
  parts: MediaParts,
  api: Api,
  request: MediaRequest,
  line: string,
): Promise<void> {
  const message = about(request, line);
  const isShown = request.statusMessageId !== null && (await rewrite(api, request, message));
  if (!isShown) await sendMessage(api, request.telegramId, message);
  await closeMediaRequest(parts.database, request.id);
}

/** Ends a request whose file is in the chat. A status left behind is not worth a second copy. */
export async function closeDelivered(
  parts: MediaParts,
  api: Api,
  request: MediaRequest,
): Promise<void> {
  await closeMediaRequest(parts.database, request.id);
  if (request.statusMessageId === null) return;
  await api.deleteMessage(request.telegramId, request.statusMessageId).catch(() => {});
}
