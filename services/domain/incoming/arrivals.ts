// Files that clients send to the bot. An update only notes its file here, and a chore fetches it, so
// no download holds up the webhook and none is lost with a process.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import type { Reception } from './receive-file.ts';
import type { IncomingRefusal } from './refusal-wording.ts';

/** Long enough for the rest of an album, and so for its caption, to come. */
const ALBUM_WAIT_MS = 1_000;
const KEEP_DAYS = 7;

export type ArrivalOutcome = Reception['outcome'] | IncomingRefusal | 'over-telegram';

export interface ArrivingFile {
  accountId: number;
  messageId: number;
  /** Telegram's `media_group_id`. */
  album: string | null;
  fileId: string;
  name: string;
  sizeBytes: number | null;
  caption: string | null;
  /** See the column of that name. */
  staffMessage?: string | null;
}

/** Whose the files are. Null if the sender has to be asked. */
export type Destination = { clientId: string; itemId: string | null } | null;

const arrivalRow = z.object({ id: z.number(), mustAsk: z.boolean() });

/** The first file of an album decides where all of it goes. For that file, `mustAsk` holds until `markAsked`. */
export function noteArrival(
  database: Database,
  file: ArrivingFile,
  destination: Destination,
): Promise<z.output<typeof arrivalRow>> {
  const {
    accountId,
    messageId,
    album,
    fileId,
    name,
    sizeBytes,
    caption,
    staffMessage = null,
  } = file;
  const dueAt = sql.fragment`now() + ${milliseconds(album ? ALBUM_WAIT_MS : 0)}`;
  return database.transaction(async (tx) => {
    await tx.query(
      sql.unsafe`select pg_advisory_xact_lock(hashtextextended('talon arrivals', ${accountId}))`,
    );
    const arrival = await tx.one(sql.type(arrivalRow)`
      insert into arrivals as a (account_id, album, client_id, item_id)
      values (
        ${accountId}, ${album ?? `message ${messageId}`},
        ${destination?.clientId ?? null}, ${destination?.itemId ?? null}
      )
      on conflict (account_id, album) do update set album = excluded.album
      returning id, client_id is null and not is_asked and not exists (
        select from arrival_files where arrival_id = a.id and message_id < ${messageId}
      ) as must_ask
    `);
    await tx.query(statement`
      with earlier as (
        update arrival_files set due_at = greatest(due_at, ${dueAt})
        where arrival_id = ${arrival.id} and outcome is null
      )
      insert into arrival_files (account_id, message_id, arrival_id, file_id, name, size_bytes, caption, staff_message, due_at)
      values (${accountId}, ${messageId}, ${arrival.id}, ${fileId}, ${name}, ${sizeBytes}, ${caption}, ${staffMessage}, ${dueAt})
      on conflict do nothing
    `);
    return arrival;
  });
}

export async function markAsked(db: Queries, arrivalId: number): Promise<void> {
  await db.query(statement`update arrivals set is_asked = true where id = ${arrivalId}`);
}

interface ArrivalKey {
  id: number;
  accountId: number;
}

const isUndirected = ({ id, accountId }: ArrivalKey): FragmentSqlToken => sql.fragment`
  a.id = ${id} and ${accountOwns(accountId, 'a')} and a.client_id is null
  and exists (select from arrival_files where arrival_id = a.id and outcome is null)
`;

/** False if it has been directed or dropped already. Whether the client is the account's is checked at the commit. */
export async function directArrival(
  db: Queries,
  key: ArrivalKey,
  to: NonNullable<Destination>,
): Promise<boolean> {
  const { rowCount } = await db.query(statement`
    update arrivals a set client_id = ${to.clientId}, item_id = ${to.itemId} where ${isUndirected(key)}
  `);
  return rowCount > 0;
}

const droppedRow = z.object({ staffMessage: z.string().nullable() });

/** Gives up an arrival that has no client yet. Returns each file's `staffMessage`, in order. */
export function dropArrival(db: Queries, key: ArrivalKey): Promise<readonly (string | null)[]> {
  return db.anyFirst(sql.type(droppedRow)`
    with
      waiting as (
        select f.* from (select id from arrivals a where ${isUndirected(key)} for update) a
        join arrival_files f on f.arrival_id = a.id and f.outcome is null
      ),
      dropped as (
        update arrival_files f
        set outcome = 'dropped', is_told = true, file_id = '', name = '', caption = null, staff_message = null
        from waiting w where (f.account_id, f.message_id) = (w.account_id, w.message_id) and f.outcome is null
        returning w.message_id, w.staff_message
      )
    select staff_message from dropped order by message_id
  `);
}

/** Telegram repeats an update for a day at most. A file that still waits for its turn stays. */
export async function pruneArrivals(db: Queries): Promise<void> {
  await db.query(statement`
    with awaited as (delete from awaited_items where until < now())
    delete from arrivals a
    where created_at < now() - ${KEEP_DAYS} * interval '1 day'
      and (client_id is null or not exists (select from arrival_files where arrival_id = a.id and outcome is null))
  `);
}
