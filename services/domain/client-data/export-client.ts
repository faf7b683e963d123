import { Readable } from 'node:stream';
import { makeZip } from 'client-zip';
import { sql } from 'slonik';
import { z } from 'zod';
import { commitAs, renewPermit } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reachesDocument, requireReach } from '../access/reach.ts';
import { listClientAccounts } from '../directory/client-accounts.ts';
import type { Client } from '../directory/clients.ts';
import type { Intake } from '../documents/add-document.ts';
import { listDocumentRecords, type DocumentRecord } from '../documents/document-records.ts';
import { listInvitations } from '../invitations/open-invitations.ts';
import { recordEvents } from '../journal/events.ts';
import { readJournal } from '../journal/read-journal.ts';
import type { Page, PageQuery } from '../page.ts';
import { listCallNotes } from '../reminders/call-notes.ts';
import { listSendings } from '../sendings/sending-records.ts';
import { listPasses } from '../passes/pass-records.ts';
import { CHUNK_BYTES, DamagedDocumentError, type DocumentReader } from '../store/document-store.ts';
import { archiveName } from '../documents/archive-name.ts';

const PAGE_ROWS = 500;
const READ_BYTES = 4 * CHUNK_BYTES;

type Omission = 'recalled' | 'deleted' | 'damaged';
interface Entry {
  name: string;
  lastModified?: Date;
  input: AsyncIterable<Uint8Array> | string;
}

async function* everyItem<T>(read: (page: PageQuery) => Promise<Page<T>>): AsyncGenerator<T> {
  let after: string | undefined;
  do {
    const page = await read({ after, limit: PAGE_ROWS });
    yield* page.items;
    after = page.next ?? undefined;
  } while (after !== undefined);
}

async function* jsonArray(items: AsyncIterable<unknown> | unknown[]): AsyncGenerator<Uint8Array> {
  let lead = '[\n';
  for await (const item of items) {
    yield Buffer.from(lead + JSON.stringify(item));
    lead = ',\n';
  }
  yield Buffer.from(lead === ',\n' ? '\n]\n' : '[]\n');
}

async function* bytesOf(reader: DocumentReader, sizeBytes: number): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < sizeBytes; start += READ_BYTES) {
    yield* await reader.read(start, Math.min(start + READ_BYTES, sizeBytes));
  }
}

/** A recalled file stays out: it may have been recalled for being another client's. */
async function openFile(
  { database, store }: Intake,
  principal: Principal,
  { id, size, recalledAt, deletedAt }: DocumentRecord,
): Promise<DocumentReader | Omission> {
  if (recalledAt) return 'recalled';
  if (deletedAt) return 'deleted';
  const wrappedKey = await database.oneFirst(sql.type(z.object({ key: z.instanceof(Buffer) }))`
    select wrapped_key as key from documents d
    where id = ${id} and ${reachesDocument(principal, 'd')}
  `);
  try {
    return await store.open({ id, sizeBytes: size, wrappedKey });
  } catch (error) {
    if (error instanceof DamagedDocumentError) return 'damaged';
    throw error;
  }
}

async function* entries(
  intake: Intake,
  principal: Principal,
  client: Client,
): AsyncGenerator<Entry> {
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

  const records: object[] = [];
  for await (const record of everyItem((page) =>
    listDocumentRecords(database, principal, { clientId }, page),
  )) {
    const reader = await openFile(intake, principal, record);
    if (typeof reader === 'string') {
      records.push({ ...record, file: null, omitted: reader });
      continue;
    }
    const name = `documents/${archiveName(records.length + 1, record.name)}`;
    records.push({ ...record, file: name });
    try {
      yield { name, lastModified: record.createdAt, input: bytesOf(reader, record.size) };
    } finally {
      await reader.close();
    }
  }
  yield { name: 'documents.json', input: jsonArray(records) };
  const sendings = everyItem((page) => listSendings(database, principal, { clientId }, page));
  yield { name: 'sendings.json', input: jsonArray(sendings) };
  const calls = everyItem((page) => listCallNotes(database, principal, clientId, page));
  yield { name: 'calls.json', input: jsonArray(calls) };
  const events = everyItem((page) => readJournal(database, principal, { clientId }, page));
  yield { name: 'journal.json', input: jsonArray(events) };
}

/** Its reader sets the pace, and so could keep an export open long after losing the right to it. */
async function* whilePermitted(
  intake: Intake,
  asked: Permit<'client-data'>,
  client: Client,
): AsyncGenerator<Entry> {
  for await (const entry of entries(intake, asked, client)) {
    requireReach(await renewPermit(intake.database, asked), [client.id]);
    yield entry;
  }
}

/** A ZIP archive, made as it is read. The event is committed before any of it leaves. */
export async function exportClient(
  intake: Intake,
  asked: Permit<'client-data'>,
  client: Client,
): Promise<Readable> {
  await commitAs(intake.database, asked, async (tx, permit) => {
    requireReach(permit, [client.id]);
    await recordEvents(tx, [{ type: 'client-exported', clientId: client.id, ...permit.acting }]);
  });
  const source = whilePermitted(intake, asked, client);
  // A reader that hangs up midway must not leave a document open.
  return Readable.from(makeZip(source), { objectMode: false }).once('close', () => {
    source.return(undefined).catch(() => {});
  });
}
