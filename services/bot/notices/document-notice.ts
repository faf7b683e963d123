import { FormattedString } from '@grammyjs/parse-mode';
import { accountStanding } from '../../domain/directory/account-standing.ts';
import { readEntries } from '../../domain/documents/inbox.ts';
import { findCorrections } from '../../domain/documents/recall-document.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Database } from '../../platform/postgres.ts';
import { documentList, withInboxButton } from '../inbox/document-list.ts';
import type { NoticeHandler } from './handler.ts';
import { NOTICE_WORDING } from './wording.ts';

const MAX_LISTED = 5;

/** Tells of new documents, leaving out any that were recalled or unbound while the notice waited. */
export function documentNotice(parts: {
  database: Database;
  policy: NoticesPolicy;
}): NoticeHandler {
  const { database, policy } = parts;
  return {
    folding: policy,
    async draft(reader, notices) {
      const accountId = reader.account.id;
      const documentIds = notices.flatMap(({ documentId }) => documentId ?? []);
      const entries = await readEntries(database, accountId, documentIds);
      if (entries.length === 0) return undefined;

      const { clientCount } = await accountStanding(database, accountId);
      const words = reader.words(NOTICE_WORDING);
      const corrections = await findCorrections(
        database,
        entries.map(({ id }) => id),
      );
      const listed = entries
        .map((entry) => ({ ...entry, corrected: corrections.has(entry.id) }))
        .sort((a, b) => Number(b.corrected) - Number(a.corrected))
        .slice(0, MAX_LISTED);
      const list = documentList(reader, listed, { nameClients: clientCount > 1 });
      const paragraphs = [
        FormattedString.bold(words.arrived(entries.length, reader.formats)),
        list.text,
        ...(entries.length > MAX_LISTED ? [words.more(entries.length - MAX_LISTED)] : []),
        ...(corrections.size > 0 ? [words.corrected(corrections.size)] : []),
        words.hint,
      ];
      const clientOf = new Map<string | null, string | null>(
        entries.map(({ id, clientId }) => [id, clientId]),
      );
      return {
        message: {
          text: FormattedString.join(paragraphs, '\n\n'),
          keyboard: withInboxButton(reader, list.keyboard),
        },
        covers: notices.filter(({ documentId }) => clientOf.has(documentId)),
        eventOf: ({ documentId }, outcome) => ({
          type: outcome === 'sent' ? 'notified' : 'blocked',
          clientId: clientOf.get(documentId),
          accountId,
          documentId,
        }),
      };
    },
  };
}
