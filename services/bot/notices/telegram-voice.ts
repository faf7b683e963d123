import { FormattedString } from '@grammyjs/parse-mode';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { wordRequests } from '../requests/messages.ts';
import type { Voice } from './handler.ts';
import { recallMessage } from './recall-notice.ts';
import { wordDocuments } from './word-documents.ts';

export const TELEGRAM_VOICE: Voice<Reader, BotMessage> = {
  documents: wordDocuments,
  requests: wordRequests,
  recalls: recallMessage,
  toStaff: (paragraphs) => ({ text: FormattedString.join([...paragraphs], '\n\n') }),
  consoleAt: '/login',
};
