import { Readable } from 'node:stream';
import { sql } from 'slonik';
import { z } from 'zod';
import { commitAs, renewPermit } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reaches, requireReach } from '../access/reach.ts';
import { zipOf, type ArchiveEntry } from '../archive.ts';
import { listClientAccounts } from '../directory/client-accounts.ts';
import type { Client } from '../directory/clients.ts';
import type { Intake } from '../documents/add-document.ts';
import { listDocumentRecords } from '../documents/document-records.ts';
import { listIncoming, type Desk } from '../incoming/incoming-records.ts';
import { openIncoming } from '../incoming/open-incoming.ts';
import { listInvitations } from '../invitations/open-invitations.ts';
import { recordEvents } from '../journal/events.ts';
import { readJournal } from '../journal/read-journal.ts';
import { everyItem } from '../page.ts';
import { listCallNotes } from '../reminders/call-notes.ts';
import { listRequests } from '../requests/request-records.ts';
import { listSendings } from '../sendings/sending-records.ts';
import { listPasses } from '../passes/pass-records.ts';
import type { StoredDocument } from '../store/document-store.ts';
import { archiveName } from '../documents/archive-name.ts';
import { bytesIfOpens } from '../store/read-through.ts';

type Omission = 'recalled' | 'deleted' | 'held';

async function* jsonArray(items: AsyncIterable<unknown> | unknown[]): AsyncGenerator<Uint8Array> {
  let lead = '[\n';
  for await (const item of items) {
    yield Buffer.from(lead + JSON.stringify(item));
    lead = ',\n';
  }
  yield Buffer.from(lead === ',\n' ? '\n]\n' : '[]\n');
}

async function storedDocument(
  { database }: Intake,
  principal: Principal,
  { id, size }: { id: string; size: number },
): Promise<StoredDocument> {
  const wrappedKey = await database.oneFirst(sql.type(z.object({ key: z.instanceof(Buffer) }))`
    select wrapped_key as key from documents where id = ${id} and ${reaches(principal, 'client_id')}
  `);
  return { id, sizeBytes: size, wrappedKey };
}

/** The files in a folder, and then their records in a list of the same name. */
async function* filesWithRecords<Kept extends { id: string; name: string; size: number }>(
  { store }: Intake,
  folder: string,
  listed: AsyncIterable<Kept>,
  factsOf: (record: Kept) => Promise<{ at: Date; file: StoredDocument | Omission }>,
): AsyncGenerator<ArchiveEntry> {
  const records: object[] = [];
  for await (const record of listed) {
    const { at, file } = await factsOf(record);
    await using input = typeof file === 'string' ? undefined : await bytesIfOpens(store, file);
    const omitted = typeof file === 'string' ? file : 'damaged';
    const name = `${folder}/${archiveName(records.length + 1, record.name)}`;
    records.push(input ? { ...record, file: name } : { ...record, file: null, omitted });
    if (input) yield { name, lastModified: at, input };
  }
  yield { name: `${folder}.json`, input: jsonArray(records) };
}

async function* entries(
  intake: Intake & Desk,
  principal: Permit<'client-data'>,
  client: Client,
): AsyncGenerator<ArchiveEntry> {
  const { database } = intake;
  const clientId = client.id;
  yield { name: 'client.json', input: `${JSON.stringify(client, null, 2)}\n` };
  const accounts = everyItem((page) => listClientAccounts(database, principal, clientId, page));
  yield { name: 'accounts.json', input: jsonArray(accounts) };
  const invitations = everyItem((page) =>
    listInvitations(database, principal, { clientId, expired: true }, page),
  );
  yield { name: 'invitations.json', input: jsonArray(invitations) };
  const passes = everyItem((page) => listPasses(database, principal, clientId, page));
  yield { name: 'passes.json', input: jsonArray(passes) };

  yield* filesWithRecords(
    intake,
    'documents',
    everyItem((page) => listDocumentRecords(database, principal, { clientId }, page)),
    // A recalled file stays out: it may have been recalled for being another client's.
    async (record) => ({
      at: record.createdAt,
      file: record.recalledAt
        ? 'recalled'
        : record.deletedAt
          ? 'deleted'
          : await storedDocument(intake, principal, record),
    }),
  );
  yield* filesWithRecords(
    intake,
    'incoming',
    everyItem((page) => listIncoming(intake, principal, { clientId }, page)),
    async ({ id, receivedAt: at }) => {
      const file = await openIncoming(intake, principal, id);
      if (file.outcome === 'opened') return { at, file: file.stored };
      return { at, file: file.outcome === 'held' ? 'held' : 'deleted' };
    },
  );
  const requests = everyItem((page) => listRequests(database, principal, { clientId }, page));
  yield { name: 'requests.json', input: jsonArray(requests) };
  const sendings = everyItem((page) => listSendings(database, principal, { clientId }, page));
  yield { name: 'sendings.json', input: jsonArray(sendings) };
  const calls = everyItem((page) => listCallNotes(database, principal, clientId, page));
  yield { name: 'calls.json', input: jsonArray(calls) };
  const events = everyItem((page) => readJournal(database, principal, { clientId }, page));
  yield { name: 'journal.json', input: jsonArray(events) };
}

/** Its reader sets the pace, and so could keep an export open long after losing the right to it. */
async function* whilePermitted(
  intake: Intake & Desk,
  asked: Permit<'client-data'>,
  client: Client,
): AsyncGenerator<ArchiveEntry> {
  for await (const entry of entries(intake, asked, client)) {
    requireReach(await renewPermit(intake.database, asked), [client.id]);
    yield entry;
  }
}

/** A ZIP archive, made as it is read. The event is committed before any of it leaves. */
export async function exportClient(
  intake: Intake & Desk,
  asked: Permit<'client-data'>,
  client: Client,
): Promise<Readable> {
  await commitAs(intake.database, asked, async (tx, permit) => {
    requireReach(permit, [client.id]);
    await recordEvents(tx, [{ type: 'client-exported', clientId: client.id, ...permit.acting }]);
  });
  return zipOf(whilePermitted(intake, asked, client));
}
