import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database } from '../../platform/postgres.ts';
import { mediaTypeOf } from '../documents/media-type.ts';
import { searchForm } from '../documents/search-form.ts';
import type { Acting } from '../journal/acting.ts';
import type { Plan } from './make-plan.ts';

/**
 * Writes a plan down, so that uploads can only fill it in. The same plan again, after a crash or
 * from a second run, finds the batch that is still open, and the numbers already uploaded.
 */
export function openBatch(
  database: Database,
  name: string,
  { files, outgoing, digest }: Plan,
  { actor }: Acting,
): Promise<{ id: string; uploaded: Set<number> }> {
  const rows = JSON.stringify(
    outgoing.map((file) => ({
      ...file,
      searchName: searchForm(file.name),
      mediaType: mediaTypeOf(file.name),
    })),
  );
  const held = files.filter(({ verdict }) => verdict === 'held' || verdict === 'refused').length;
  return database.transaction(async (tx) => {
    const id = await tx.oneFirst(sql.type(z.object({ id: z.string() }))`
      insert into batches (name, fingerprint, planned, held, created_by)
      values (${name}, decode(${digest}, 'hex'), ${outgoing.length}, ${held}, ${actor})
      on conflict (fingerprint) where state = 'open'
        do update set name = excluded.name, held = excluded.held, created_at = now()
      returning id
    `);
    await tx.query(statement`
      insert into batch_files (
        batch_id, number, client_id, name, search_name, media_type, size_bytes, sha256,
        namesake_id, replaces
      )
      select ${id}, number, "clientId", name, "searchName", "mediaType", size, decode(sha256, 'hex'),
        namesake, replaces
      from json_to_recordset(${rows}::json) as f (
        number integer, "clientId" uuid, name text, "searchName" text, "mediaType" text, size bigint,
        sha256 text, namesake uuid, replaces boolean
      )
      on conflict do nothing
    `);
    const uploaded = await tx.anyFirst(sql.type(z.object({ number: z.number() }))`
      select number from batch_files where batch_id = ${id} and document_id is not null
    `);
    return { id, uploaded: new Set(uploaded) };
  });
}
