import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { chosenIdsValue } from '../documents/chosen-accounts.ts';

const DRAFT_TTL_MS = 30 * 60_000;

const draftRow = z.object({
  id: z.int(),
  staffId: z.string(),
  fileId: z.string(),
  name: z.string(),
  mediaType: z.string(),
  sizeBytes: z.int().nullable(),
  clientId: z.string().nullable(),
  /** Null is all of the client's accounts. An empty list is a choice not yet made. */
  chosenIds: z.array(z.int()).nullable(),
  sent: z.boolean(),
  /** The bot's messages that have asked about it, in order. Only the last takes taps. */
  promptIds: z.array(z.int()),
});
/** A file that a staff member has sent the bot, on its way to a client. */
export type Draft = z.output<typeof draftRow>;
export type DraftFile = Pick<Draft, 'fileId' | 'name' | 'mediaType' | 'sizeBytes'>;

const COLUMNS = sql.fragment`
  id, staff_id, file_id, name, media_type, size_bytes, client_id, sent,
  to_json(chosen_ids) as chosen_ids, to_json(prompt_ids) as prompt_ids
`;

/** A draft's id comes from a button, so it never stands without its owner's. */
export interface DraftKey {
  id: number;
  staffId: string;
}

/** Null if this message has had a draft, and that one is over. */
export function openDraft(
  db: Queries,
  { staffId, messageId }: { staffId: string; messageId: number },
  { fileId, name, mediaType, sizeBytes }: DraftFile,
): Promise<Draft | null> {
  return db.maybeOne(sql.type(draftRow)`
    insert into drafts (staff_id, message_id, file_id, name, media_type, size_bytes, expires_at)
    values (
      ${staffId}, ${messageId}, ${fileId}, ${name}, ${mediaType}, ${sizeBytes},
      now() + ${milliseconds(DRAFT_TTL_MS)}
    )
    on conflict (staff_id, message_id) do update set name = drafts.name
    where not drafts.sent and drafts.expires_at > now()
    returning ${COLUMNS}
  `);
}

export function findDraft(db: Queries, { id, staffId }: DraftKey): Promise<Draft | null> {
  return db.maybeOne(sql.type(draftRow)`
    select ${COLUMNS} from drafts
    where id = ${id} and staff_id = ${staffId} and (sent or expires_at > now())
  `);
}

/** The member's newest draft that has no client yet. */
export function findUnaddressedDraft(db: Queries, staffId: string): Promise<Draft | null> {
  return db.maybeOne(sql.type(draftRow)`
    select ${COLUMNS} from drafts
    where staff_id = ${staffId} and client_id is null and expires_at > now()
    order by drafts.id desc
    limit 1
  `);
}

export async function addPrompt(db: Queries, { id }: Draft, messageId: number): Promise<void> {
  await db.query(statement`
    update drafts set prompt_ids = prompt_ids || ${messageId}::bigint where id = ${id}
  `);
}

/** Sets or clears the client. Another client clears the choice of accounts. Null if the draft is over. */
export function addressDraft(
  db: Queries,
  { id, staffId }: DraftKey,
  clientId: string | null,
): Promise<Draft | null> {
  return db.maybeOne(sql.type(draftRow)`
    update drafts
    set client_id = ${clientId}, chosen_ids = case when client_id = ${clientId} then chosen_ids end
    where id = ${id} and staff_id = ${staffId} and not sent and expires_at > now()
    returning ${COLUMNS}
  `);
}

/** Each can be made twice to the same effect, since a tap may be delivered twice. */
export type ChoiceChange = 'everybody' | { add: number } | { remove: readonly number[] };

function changedIds(change: ChoiceChange): FragmentSqlToken {
  if (change === 'everybody') return sql.fragment`null`;
  if ('add' in change) {
    return sql.fragment`array(
      select unnest(chosen_ids) union select ${change.add}::bigint order by 1
    )`;
  }
  return sql.fragment`case when chosen_ids is not null then array(
    select unnest(chosen_ids) except select unnest(${chosenIdsValue(change.remove)}) order by 1
  ) end`;
}

/** Null if the draft is over, or has got another client since it was read. */
export function changeChoice(
  db: Queries,
  { id, clientId }: Draft,
  change: ChoiceChange,
): Promise<Draft | null> {
  return db.maybeOne(sql.type(draftRow)`
    update drafts set chosen_ids = ${changedIds(change)}
    where id = ${id} and client_id = ${clientId} and not sent and expires_at > now()
    returning ${COLUMNS}
  `);
}

/** False if it is too late. */
export async function cancelDraft(db: Queries, { id, staffId }: DraftKey): Promise<boolean> {
  const { rowCount } = await db.query(statement`
    update drafts set expires_at = now() - interval '1 minute'
    where id = ${id} and staff_id = ${staffId} and not sent
  `);
  return rowCount === 1;
}

/** A row outlives its draft by the day for which Telegram may deliver its message again. */
export async function pruneDrafts(db: Queries): Promise<void> {
  await db.query(statement`delete from drafts where expires_at < now() - interval '1 day'`);
}
