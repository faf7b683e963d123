import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { chosenIdsValue } from '../documents/chosen-accounts.ts';

const fileRow = z.object({
  messageId: z.int(),
  fileId: z.string(),
  name: z.string(),
  mediaType: z.string(),
  sizeBytes: z.int().nullable(),
  sent: z.boolean(),
});
export type DraftFile = z.output<typeof fileRow>;

const draftRow = z.object({
  id: z.int(),
  staffId: z.string(),
  /** In the order of their messages. Never empty. */
  files: z.array(fileRow),
  /** What the member wrote under a file. It gives the sending's title and note. */
  caption: z.string().nullable(),
  clientId: z.string().nullable(),
  /** Null is all of the client's accounts. An empty list is a choice not yet made. */
  chosenIds: z.array(z.int()).nullable(),
  sent: z.boolean(),
  /** The bot's messages that have asked about it, in order. Only the last takes taps. */
  promptIds: z.array(z.int()),
});
/** Files that a staff member has sent the bot with one press, on their way to a client. */
export type Draft = z.output<typeof draftRow>;

export const unsentFiles = ({ files }: Draft): DraftFile[] => files.filter(({ sent }) => !sent);

const COLUMNS = sql.fragment`
  id, staff_id, caption, client_id, sent,
  to_json(chosen_ids) as chosen_ids, to_json(prompt_ids) as prompt_ids,
  (
    select json_agg(json_build_object(
      'messageId', message_id, 'fileId', file_id, 'name', name, 'mediaType', media_type,
      'sizeBytes', size_bytes, 'sent', f.sent
    ) order by message_id)
    from draft_files f where draft_id = drafts.id
  ) as files
`;

/** A draft's id comes from a button, so it never stands without its owner's. */
export interface DraftKey {
  id: number;
  staffId: string;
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
    set client_id = ${clientId}, chosen_ids = case when client_id = ${clientId} then chosen_ids end,
      sending_id = case when client_id = ${clientId} then sending_id end
    where id = ${id} and staff_id = ${staffId} and not sent and expires_at > now()
    returning ${COLUMNS}
  `);
}

/** Null if the draft is over. Files that have gone keep the words that they went with. */
export function dropCaption(db: Queries, { id }: Draft): Promise<Draft | null> {
  return db.maybeOne(sql.type(draftRow)`
    update drafts set caption = null, sending_id = null
    where id = ${id} and not sent and expires_at > now()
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
