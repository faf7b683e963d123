import { Readable } from 'node:stream';
import { sql } from 'slonik';
import { z } from 'zod';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { zipOf, type ArchiveEntry } from '../archive.ts';
import { clientFolder, createNameClaims, type ClaimName } from '../documents/archive-name.ts';
import { recordEvents } from '../journal/events.ts';
import { everyItem } from '../page.ts';
import type { DocumentStore, StoredDocument } from '../store/document-store.ts';
import { bytesIfOpens } from '../store/read-through.ts';
import {
  findIncoming,
  isReleased,
  listIncoming,
  type Desk,
  type IncomingFilter,
  type IncomingRecord,
} from './incoming-records.ts';
import { holdIncoming } from './settle-incoming.ts';

export type OpenedFile =
  | { outcome: 'opened'; record: IncomingRecord; stored: StoredDocument }
  | { outcome: 'held'; record: IncomingRecord }
  | { outcome: 'unknown' };

const keyRow = z.object({ wrappedKey: z.instanceof(Buffer) });

const DAMAGED_NOTE =
  'This file is damaged on the server. Tell your administrator.\r\n' +
  'Этот файл повреждён на сервере. Сообщите администратору.\r\n';

type Parts = Desk & { store: DocumentStore };

/** The download is journalled, and ends the sender's right to take the file back, before a byte leaves. */
export function openIncoming(
  parts: Parts,
  asked: Permit<'receive' | 'client-data'>,
  id: string,
): Promise<OpenedFile> {
  return commitAs(parts.database, asked, async (tx, permit) => {
    const clientId = (await holdIncoming(tx, permit, [id]))[0]?.clientId;
    const record = await findIncoming({ ...parts, database: tx }, permit, id);
    if (!record) return { outcome: 'unknown' };
    if (!isReleased(record.scan)) return { outcome: 'held', record };
    const wrappedKey = await tx.oneFirst(sql.type(keyRow)`
      with opened as (
        update incoming_files set opened_at = now() where document_id = ${id} and opened_at is null
      )
      select wrapped_key from documents where id = ${id} and ${reaches(permit, 'client_id')}
    `);
    await recordEvents(tx, [
      { type: 'file-downloaded', clientId, documentId: id, bytes: record.size, ...permit.acting },
    ]);
    return { outcome: 'opened', record, stored: { id, sizeBytes: record.size, wrappedKey } };
  });
}

/** Gives each file that staff may download, and journals it as its turn comes. */
async function* incomingEntries(
  parts: Parts,
  asked: Permit<'receive'>,
  filter: IncomingFilter,
  nameOf: (record: IncomingRecord) => string,
): AsyncGenerator<ArchiveEntry> {
  const oldestFirst = { ...filter, order: 'oldest' } as const;
  for await (const { id } of everyItem((page) => listIncoming(parts, asked, oldestFirst, page))) {
    const file = await openIncoming(parts, asked, id);
    if (file.outcome !== 'opened') continue;
    const { record, stored } = file;
    await using input = await bytesIfOpens(parts.store, stored);
    const name = nameOf(input ? record : { ...record, name: `${record.name}.damaged.txt` });
    yield { name, lastModified: record.receivedAt, input: input ?? DAMAGED_NOTE };
  }
}

/** A ZIP archive with a folder for each client, made as it is read. */
export function zipIncoming(
  parts: Parts,
  asked: Permit<'receive'>,
  filter: IncomingFilter,
): Readable {
  const claims = new Map<string, ClaimName>();
  return zipOf(
    incomingEntries(parts, asked, filter, ({ client, name }) => {
      if (!claims.has(client)) claims.set(client, createNameClaims());
      return `${clientFolder(client)}/${claims.get(client)!(name)}`;
    }),
  );
}
