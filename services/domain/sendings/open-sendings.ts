// A file that is uploaded into an open sending is a document at once, and only its notice waits: as
// a row of `unannounced`, until the sender closes the sending or is taken to be gone. The client's
// lock in `documents-lock.ts` keeps a closing from missing a file that is being committed.
import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs, holdAccess } from '../access/commit-as.ts';
import { HOST, type AddingPermit, type Principal } from '../access/principal.ts';
import { reaches, reachesSending } from '../access/reach.ts';
import { lockClientDocuments } from '../documents/documents-lock.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';
import type { SendingWords } from './sending-words.ts';

/** Counted from the last byte, so no upload is too slow. It is longer than any stall that a sender survives. */
const SENDER_GONE_AFTER_MS = 15 * 60_000;
export const OPEN_UNTIL = sql.fragment`now() + ${milliseconds(SENDER_GONE_AFTER_MS)}`;

/** Gives the new sending's id, or null if the client is gone or out of reach. */
export function openSending(
  database: Database,
  asked: AddingPermit,
  clientId: string,
  { title = null, note = null }: SendingWords,
): Promise<string | null> {
  return commitAs(database, asked, (tx, permit) =>
    tx.maybeOneFirst(sql.type(z.object({ id: z.string() }))`
      insert into sendings (client_id, title, note, open_until, opened_by)
      select id, ${title}, ${note}, ${OPEN_UNTIL}, ${permit.actor} from clients c
      where id = ${clientId} and ${reaches(permit, 'c.id')}
      returning id
    `),
  );
}

/** For several late files, which then make one notice. */
export async function reopenSending(
  database: Database,
  asked: AddingPermit,
  id: string,
): Promise<void> {
  await commitAs(database, asked, (tx, permit) =>
    tx.query(statement`
      update sendings set open_until = ${OPEN_UNTIL}
      where id = ${id} and due_on is null and ${reachesSending(permit, 'sendings')}
    `),
  );
}

async function lockSending(tx: Queries, writer: Principal, id: string): Promise<boolean> {
  const clientId = await tx.maybeOneFirst(sql.type(z.object({ clientId: z.string() }))`
    select client_id from sendings where id = ${id} and ${reachesSending(writer, 'sendings')}
  `);
  if (clientId) await lockClientDocuments(tx, clientId);
  return clientId !== null;
}

/** Owes all of its notices in one commit, so that each account gets one message. */
async function announceUnlessOpen(tx: Queries, writer: Principal, id: string): Promise<void> {
  await tx.query(statement`
    with
      taken as (
        delete from unannounced
        where sending_id = ${id}
          and not exists (select from sendings where id = ${id} and open_until > now())
        returning document_id
      ),
      standing as (
        select id, client_id, chosen_ids from documents
        where id in (select document_id from taken) and recalled_at is null
          and ${reaches(writer, 'client_id')}
      )
    ${oweDocumentNotices('standing')}
  `);
}

/** A second closing changes nothing. */
export function closeSending(database: Database, asked: AddingPermit, id: string): Promise<void> {
  return commitAs(database, asked, async (tx, permit) => {
    if (!(await lockSending(tx, permit, id))) return;
    await tx.query(statement`
      update sendings set open_until = null where id = ${id} and ${reaches(permit, 'client_id')}
    `);
    await announceUnlessOpen(tx, permit, id);
  });
}

/** Tells clients of the files that came before their sender's browser or program died. */
export async function announceAbandoned(database: Database, stopping: AbortSignal): Promise<void> {
  const ids = await database.anyFirst(sql.type(z.object({ id: z.string() }))`
    select id from sendings
    where id = any(array(select sending_id from unannounced)) and (open_until > now()) is not true
      and ${reaches(HOST, 'client_id')}
  `);
  for (const id of ids) {
    if (stopping.aborted) return;
    await database.transaction(async (tx) => {
      await holdAccess(tx);
      if (await lockSending(tx, HOST, id)) await announceUnlessOpen(tx, HOST, id);
    });
  }
}
