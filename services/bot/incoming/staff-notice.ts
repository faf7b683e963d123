import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { memberOfAccount } from '../../domain/access/principal.ts';
import { readIncomingNews, type IncomingNews } from '../../domain/incoming/announce-incoming.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { listing } from '../listing.ts';
import { verbatim } from '../message.ts';
import type { NoticeHandler, Voice } from '../notices/handler.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { clientLabel } from '../user-text.ts';
import { INCOMING_WORDING } from './wording.ts';

/** Tells a member of staff which of their clients have sent files. It names no file. */
export function incomingNotice<To extends Reader<AnyAccount>, Message>(
  { database, policy }: { database: Database; policy: NoticesPolicy },
  voice: Voice<To, Message>,
): NoticeHandler<To, Message> {
  return {
    folding: policy,
    forStaff: true,
    async word(reader, notices) {
      const { account } = reader;
      const member = await memberOfAccount(database, account.id);
      if (!member) return undefined;
      const ids = notices.flatMap(({ documentId }) => documentId ?? []);
      const news = await readIncomingNews(database, member, account.id, ids);
      const words = reader.words(INCOMING_WORDING);
      const { heading, files, findings, where } = words.toStaff;
      const describe = (each: IncomingNews): FormattedString =>
        fmt`${verbatim(`${clientLabel(each.clientName)} (${each.client})`)}\n${files(each.files)}${each.findings > 0 ? `, ${findings(each.findings)}` : ''}`;
      const paragraphs = [
        FormattedString.bold(heading),
        ...listing(news, describe, words.more),
        `${where}: ${voice.consoleAt}`,
      ];
      return news.length > 0 ? { message: voice.toStaff(paragraphs) } : undefined;
    },
  };
}
