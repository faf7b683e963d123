import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { backoffMs } from '../../platform/backoff.ts';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import type { Intake } from '../documents/add-document.ts';
import { commitStored, storeUpload } from '../documents/store-upload.ts';
import type { UploadBody } from '../documents/upload-limits.ts';
import type { ArrivalOutcome } from './arrivals.ts';
import type { IncomingPolicy } from './policy.ts';
import { checkQuota } from './quota.ts';
import { receiveFile } from './receive-file.ts';

/** A bot that dies with a file leaves it to another after this. A living one keeps renewing it. */
const LEASE_MS = 15_000;
/** With the pauses between them, about two minutes. */
const MAX_TRIES = 7;

const leasedRow = z.object({
  accountId: z.number(),
  messageId: z.number(),
  clientId: z.string(),
  itemId: z.string().nullable(),
  fileId: z.string(),
  name: z.string(),
  sizeBytes: z.number().nullable(),
  /** Its own caption, or else the album's. */
  note: z.string().nullable(),
  tries: z.number(),
});
export type LeasedFile = z.output<typeof leasedRow>;

export interface Fetching {
  intake: Intake;
  policy: IncomingPolicy;
  /** The largest file that Telegram hands to a bot. */
  maxTelegramBytes: number;
  /** Null if Telegram does not give it just now. */
  fetch(file: LeasedFile, done: AbortSignal): Promise<UploadBody | null>;
}

const isWaiting = ({ accountId, messageId }: LeasedFile): FragmentSqlToken =>
  sql.fragment`account_id = ${accountId} and message_id = ${messageId} and outcome is null`;

/** Whether a file is being fetched, or will be once it is due. */
export function hasArrivalsToFetch(db: Queries): Promise<boolean> {
  return db.oneFirst(sql.prepared('any_arrival', z.object({ exists: z.boolean() }))`
    select exists (
      select from arrival_files f join arrivals a on a.id = f.arrival_id
      where f.outcome is null and a.client_id is not null
    )
  `);
}

/** The oldest due file of each account but the `busy` ones, so that an album keeps its order. */
export function leaseArrivals(
  db: Queries,
  busy: readonly number[],
  limit: number,
): Promise<readonly LeasedFile[]> {
  return db.any(sql.prepared('lease_arrivals', leasedRow)`
    update arrival_files f set due_at = now() + ${milliseconds(LEASE_MS)}, tries = tries + 1
    from arrivals a, (
      select distinct on (f.account_id) f.account_id, f.message_id
      from arrival_files f join arrivals a on a.id = f.arrival_id
      where f.outcome is null and f.due_at <= now() and a.client_id is not null
        and f.account_id <> all(${sql.array(busy, 'int8')})
      order by f.account_id, f.message_id
      limit ${limit}
    ) due
    where (f.account_id, f.message_id) = (due.account_id, due.message_id) and a.id = f.arrival_id
      and f.outcome is null and f.due_at <= now()
    returning f.account_id, f.message_id, a.client_id, a.item_id, f.file_id, f.name, f.size_bytes, f.tries,
      coalesce(f.caption, (
        select caption from arrival_files where arrival_id = a.id and caption is not null
        order by message_id limit 1
      )) as note
  `);
}

async function putOff(db: Queries, file: LeasedFile, ms: number): Promise<void> {
  await db.query(
    statement`update arrival_files set due_at = now() + ${milliseconds(ms)} where ${isWaiting(file)}`,
  );
}

/** Each outcome owes a receipt, and only the last of a burst finds nothing waiting: see `gatherReceipt`. */
async function settle(
  tx: Queries,
  file: LeasedFile,
  outcome: ArrivalOutcome,
  documentId?: string,
): Promise<void> {
  await tx.query(statement`
    with settled as (
      update arrival_files set outcome = ${outcome}, document_id = ${documentId ?? null}, file_id = '',
        staff_message = null,        name = case when ${documentId === undefined} then name else '' end
      where ${isWaiting(file)} returning account_id
    )
    insert into notices (kind, account_id) select 'receipt', account_id from settled
  `);
}

async function store(
  { intake, policy, ...telegram }: Fetching,
  file: LeasedFile,
): Promise<ArrivalOutcome | undefined> {
  const offer = { ...file, sizeBytes: file.sizeBytes ?? 1 };
  const refusal = await checkQuota(intake.database, offer, policy);
  if (refusal) return refusal;
  if (offer.sizeBytes > telegram.maxTelegramBytes) return 'over-telegram';
  const done = new AbortController();
  const body = await telegram.fetch(file, done.signal);
  const written = body ? await storeUpload(intake, body).finally(() => done.abort()) : 'cut-short';
  if (typeof written === 'string') return written;
  const isStored = await commitStored(intake, written.id, async (tx) => {
    if (
      !(await tx.exists(sql.unsafe`select from arrival_files where ${isWaiting(file)} for update`))
    )
      return false;
    const late = await checkQuota(tx, { ...file, ...written }, policy);
    const reception = late ? undefined : await receiveFile(tx, file, written);
    await settle(tx, file, late ?? reception!.outcome, reception?.documentId);
    return reception?.outcome === 'stored';
  });
  if (!isStored) await intake.store.remove(written.id);
  return undefined;
}

/** Stores the file once, or has its sender told why not. A failure that may pass is tried again. */
export async function fetchArrival(fetching: Fetching, file: LeasedFile): Promise<void> {
  const { database } = fetching.intake;
  if (file.tries > MAX_TRIES) return settle(database, file, 'cut-short');
  const renewing = setInterval(
    () => void putOff(database, file, LEASE_MS).catch(() => {}),
    LEASE_MS / 3,
  );
  const refusal = await store(fetching, file).finally(() => clearInterval(renewing));
  if (refusal === 'cut-short' && file.tries < MAX_TRIES) {
    await putOff(database, file, backoffMs(file.tries - 1, 2_000, 60_000));
  } else if (refusal) {
    await settle(database, file, refusal);
  }
}
