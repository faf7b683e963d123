import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { findDraft, type Draft, type DraftFile } from './drafts.ts';

const DRAFT_TTL_MS = 30 * 60_000;
/** Telegram cuts a longer choice of files into albums of this size, and one last file goes alone. */
const ALBUM_SIZE = 10;
const MAX_FILES = 100;
/** A file that comes later than this after a full album is taken for another press. */
const NEXT_ALBUM_WITHIN_MS = 5 * 60_000;

export interface Arrival {
  staffId: string;
  /** Telegram's `media_group_id`. */
  album: string | null;
  caption: string | null;
  file: Omit<DraftFile, 'sent'>;
}

const idRow = z.object({ id: z.int() });

/**
 * The draft that has the rest of its album. Or else the newest one, if that has only full albums and
 * no client, and has just had a file. A second caption shows a second press, maybe for another client.
 */
function findJoinable(tx: Queries, { staffId, album, caption }: Arrival): Promise<number | null> {
  return tx.maybeOneFirst(sql.type(idRow)`
    select d.id from drafts d join draft_files f on f.draft_id = d.id
    where d.staff_id = ${staffId} and not d.sent and d.expires_at > now()
    group by d.id
    having count(*) < ${MAX_FILES} and (
      bool_or(f.album = ${album}) or (
        count(f.album) = count(*) and count(*) % ${ALBUM_SIZE} = 0 and d.client_id is null
        and d.id = (select max(id) from drafts where staff_id = ${staffId})
        and d.expires_at > now() + ${milliseconds(DRAFT_TTL_MS - NEXT_ALBUM_WITHIN_MS)}
        and (d.caption is null or ${caption === null})
      )
    )
    order by d.id desc
    limit 1
  `);
}

async function addFile(tx: Queries, arrival: Arrival): Promise<number> {
  const { staffId, album, caption, file } = arrival;
  const expiresAt = sql.fragment`now() + ${milliseconds(DRAFT_TTL_MS)}`;
  const id =
    (await findJoinable(tx, arrival)) ??
    (await tx.oneFirst(sql.type(idRow)`
      insert into drafts (staff_id, expires_at) values (${staffId}, ${expiresAt}) returning id
    `));
  await tx.query(statement`
    with added as (
      insert into draft_files (draft_id, message_id, album, file_id, name, media_type, size_bytes)
      values (
        ${id}, ${file.messageId}, ${album}, ${file.fileId}, ${file.name}, ${file.mediaType},
        ${file.sizeBytes}
      )
    )
    update drafts set caption = coalesce(caption, ${caption}), expires_at = ${expiresAt} where id = ${id}
  `);
  return id;
}

/**
 * Puts a file into a draft: a new one, or that of the files that came with the same press. Null if
 * this message has had a draft, and that one is over.
 */
export function openDraft(
  database: Database,
  arrival: Arrival,
): Promise<{ draft: Draft; hasJoined: boolean } | null> {
  const { staffId, file } = arrival;
  return database.transaction(async (tx) => {
    // An album's messages may be handled at once.
    await tx.query(
      sql.unsafe`select pg_advisory_xact_lock(hashtext('talon drafts'), hashtext(${staffId}))`,
    );
    const known = await tx.maybeOneFirst(sql.type(idRow)`
      select d.id from drafts d join draft_files f on f.draft_id = d.id
      where d.staff_id = ${staffId} and f.message_id = ${file.messageId}
    `);
    const draft = await findDraft(tx, { id: known ?? (await addFile(tx, arrival)), staffId });
    if (!draft || draft.sent) return null;
    return { draft, hasJoined: draft.files[0]!.messageId !== file.messageId };
  });
}
