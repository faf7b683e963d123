import { findCorrections, readEntries } from '../../domain/documents/inbox.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { wordDocuments } from './word-documents.ts';
import type { NoticeHandler } from './handler.ts';
import { NOTICE_WORDING } from './wording.ts';

/** Tells of new documents, leaving out any that were recalled or unbound while the notice waited. */
export function documentNotice(parts: {
  database: Database;
  policy: NoticesPolicy;
}): NoticeHandler {
  const { database, policy } = parts;
  return {
    folding: policy,
    async word(reader, notices) {
      const documentIds = notices.flatMap(({ documentId }) => documentId ?? []);
      const entries = await readEntries(database, reader.account.id, documentIds);
      const corrections = await findCorrections(
        database,
        reader.account.id,
        entries.map(({ id }) => id),
      );
      const words = reader.words(NOTICE_WORDING);
      return wordDocuments(database, reader, {
        notices,
        entries: entries
          .map((entry) => ({ ...entry, corrected: corrections.has(entry.id) }))
          .sort((a, b) => Number(b.corrected) - Number(a.corrected)),
        heading: words.arrived(entries.length, reader.formats),
        remarks: corrections.size > 0 ? [words.corrected(corrections.size)] : [],
        eventTypes: { sent: 'notified', failed: 'notice-refused' },
      });
    },
  };
}
