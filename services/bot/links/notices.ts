import { fmt } from '@grammyjs/parse-mode';
import { memberOfAccount } from '../../domain/access/principal.ts';
import { accountHandle } from '../../domain/directory/account-handle.ts';
import { readLinkReports, readStuckAccount } from '../../domain/links/storage/link-report.ts';
import { recordShown, reviewLinkMessages } from '../../domain/notices/link-reviews.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { Rest, type Chore } from '../../platform/service/repeat.ts';
import { verbatim } from '../message.ts';
import type { NoticeHandler, Voice, WordedNotice } from '../notices/handler.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { endedLinkMessage } from './link-messages.ts';
import { LINK_WORDING } from './wording.ts';

const REST_IN_RUSH_MS = 2_000;

/** The rewrite that brings a link's message up to date, unless it must keep its token. */
export async function wordRewrite(
  database: Database,
  reader: Reader,
  linkId: number,
): Promise<WordedNotice | undefined> {
  const [report] = await readLinkReports(database, [linkId]);
  const message = report && endedLinkMessage(reader, report);
  if (!message) return undefined;
  // If Telegram never said which message holds the link, its use is told in a new one.
  if (report.messageId === null) return { message };
  return { message, replaces: report.messageId, onSent: () => recordShown(database, report) };
}

/** Rewrites a link's message, after a download or a review. */
export function linkMessageNotice(database: Database): NoticeHandler {
  return {
    yields: true,
    async word(reader, [{ linkId }]) {
      return linkId === null ? undefined : wordRewrite(database, reader, linkId);
    },
  };
}

export function reviewChore(database: Database): Chore {
  return {
    name: 'review link messages',
    everyMs: 500,
    run: async () => (await reviewLinkMessages(database)) === 'rush' && new Rest(REST_IN_RUSH_MS),
  };
}

/** Tells a staff member that a client cannot get any more links. */
export function reissueLimitNotice<To extends Reader<AnyAccount>, Message>(
  database: Database,
  { hideNames }: NoticesPolicy,
  voice: Voice<To, Message>,
): NoticeHandler<To, Message> {
  return {
    forStaff: true,
    async word(reader, [{ aboutAccountId, documentId }]) {
      const member = await memberOfAccount(database, reader.account.id);
      const ids = { accountId: aboutAccountId, documentId };
      const stuck = member && (await readStuckAccount(database, member, ids));
      if (!stuck) return undefined;
      const words = reader.words(LINK_WORDING);
      const document = hideNames ? '' : fmt`\n${words.document}: ${verbatim(stuck.documentName)}`;
      const facts = fmt`${words.client}: ${verbatim(`${stuck.clientName} (${stuck.clientCode})`)}${document}
${words.account}: ${verbatim(`${stuck.name ?? ''} ${accountHandle(stuck, reader.account.language)}`.trim())}`;
      return { message: voice.toStaff([words.stuck, facts]) };
    },
  };
}
