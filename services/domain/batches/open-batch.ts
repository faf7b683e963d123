import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { revealHidden } from '../../platform/text/hidden-characters.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reaches, requireReach } from '../access/reach.ts';
import { mediaTypeOf } from '../documents/media-type.ts';
import type { Plan } from './make-plan.ts';

/**
 * Writes a plan down, so that uploads can only fill it in. The same plan again, after a crash or
 * from a second run, finds the batch that is still open, and the numbers already uploaded.
 */
export function openBatch(
  database: Database,
  asked: Permit<'send'>,
  name: string,
  { files, outgoing, sendings, digest }: Plan,
): Promise<{ id: string; uploaded: Set<number> }> {
  const rows = JSON.stringify(
    outgoing.map((file) => ({
      ...file,
      mediaType: mediaTypeOf(file.name),
    })),
  );
  const clientIds = new Map(
    outgoing.map(({ number, clientId }) => [files[number]!.client, clientId]),
  );
  const words = sendings.map((sending) => ({ ...sending, client: clientIds.get(sending.client) }));
  const held = files
    .filter(({ verdict }) => verdict === 'held' || verdict === 'refused')
    .map(({ path, reason, client }) => ({
      path: revealHidden(path.toWellFormed()),
      reason,
      client,
    }));
  return commitAs(database, asked, async (tx, permit) => {
    requireReach(
      permit,
      outgoing.map(({ clientId }) => clientId),
    );
    const id = await tx.oneFirst(sql.type(z.object({ id: z.string() }))`
      insert into batches (name, fingerprint, held, created_by)
      values (${name}, decode(${digest}, 'hex'), ${held.length}, ${permit.actor})
      on conflict (fingerprint) where state = 'open'
        do update set name = excluded.name, held = excluded.held, created_at = now(),
          created_by = excluded.created_by
      returning id
    `);
    await tx.query(statement`
      insert into batch_files (
        batch_id, number, client_id, name, media_type, size_bytes, sha256,
        namesake_id, replaces, chosen_ids, signs, signed_sha256
      )
      select ${id}, number, "clientId", name, "mediaType", size, decode(sha256, 'hex'),
        namesake, replaces, "chosenIds", signs, decode("signedSha256", 'hex')
      from json_to_recordset(${rows}::json) as f (
        number integer, "clientId" uuid, name text, "mediaType" text, size bigint,
        sha256 text, namesake uuid, replaces boolean, "chosenIds" bigint[], signs integer,
        "signedSha256" text
      )
      -- The digest does not cover which file a signature signs, so the newest plan says.
      on conflict (batch_id, number) do update
        set signs = excluded.signs, signed_sha256 = excluded.signed_sha256
        where (batch_files.signs, batch_files.signed_sha256)
          is distinct from (excluded.signs, excluded.signed_sha256)
    `);
    await tx.query(statement`
      insert into batch_shares (batch_id, client_id, planned)
      select batch_id, client_id, count(*) from batch_files
      where batch_id = ${id} and ${reaches(permit, 'client_id')}
      group by batch_id, client_id
      on conflict do nothing
    `);
    await tx.query(statement`
      with earlier as (delete from batch_held where batch_id = ${id})
      insert into batch_held (batch_id, path, reason, client_id)
      select ${id}, path, reason, c.id
      from json_to_recordset(${JSON.stringify(held)}::json) as f (path text, reason text, client text)
      left join clients c on c.code = f.client and ${reaches(permit, 'c.id')}
    `);
    // Nor does it cover these, so that a second run with a mended title keeps the uploads.
    await tx.query(statement`delete from batch_words where batch_id = ${id}`);
    await tx.query(statement`
      insert into batch_words (batch_id, client_id, title, note)
      select ${id}, client, title, note
      from json_to_recordset(${JSON.stringify(words)}::json) as w (client uuid, title text, note text)
    `);
    const uploaded = await tx.anyFirst(sql.type(z.object({ number: z.number() }))`
      select number from batch_files
      where batch_id = ${id} and document_id is not null and ${reaches(permit, 'client_id')}
    `);
    return { id, uploaded: new Set(uploaded) };
  });
}
