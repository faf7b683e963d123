import { fmt } from '@grammyjs/parse-mode';
import { memberOfAccount } from '../../domain/access/principal.ts';
import { readLinkReport, readStuckAccount } from '../../domain/links/storage/link-report.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { verbatim } from '../message.ts';
import type { NoticeHandler } from '../notices/handler.ts';
import { usedLinkMessage } from './link-messages.ts';
import { LINK_WORDING } from './wording.ts';

/** Makes a link's message say when the file went out, so that an owner learns of a leak. */
export function linkUsedNotice(database: Database): NoticeHandler {
  return {
    yields: true,
    async word(reader, [{ linkId }]) {
      const report = linkId === null ? null : await readLinkReport(database, linkId);
      if (!report) return undefined;
      return { message: usedLinkMessage(reader, report), replaces: report.messageId ?? undefined };
    },
  };
}

/** Tells a staff member that a client cannot get any more links. */
export function reissueLimitNotice(database: Database): NoticeHandler {
  return {
    forStaff: true,
    async word(reader, [{ aboutAccountId, documentId }]) {
      const member = await memberOfAccount(database, reader.account.id);
      const ids = { accountId: aboutAccountId, documentId };
      const stuck = member && (await readStuckAccount(database, member, ids));
      if (!stuck) return undefined;
      const words = reader.words(LINK_WORDING);
      const text = fmt`${words.stuck}

${words.client}: ${verbatim(`${stuck.clientName} (${stuck.clientCode})`)}
${words.document}: ${verbatim(stuck.documentName)}
${words.account}: ${verbatim(`${stuck.accountName ?? ''} ${stuck.telegramId ?? ''}`.trim() || '—')}`;
      return { message: { text } };
    },
  };
}
