import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';

const version = z.object({
  id: z.string(),
  name: z.string(),
  sha256: z.instanceof(Buffer),
  chosenIds: z.array(z.int()).nullable(),
  /** Neither recalled, nor superseded, nor deleted by retention. */
  isStanding: z.boolean(),
  supersededBy: z.string().nullable(),
  signs: z.string().nullable(),
  sendingId: z.string(),
});
/** A client's document, as far as it bears on a new one. */
export type Version = z.output<typeof version>;

/** The client's documents `d` that meet a condition, newest first. */
export function findVersions(
  db: Queries,
  reader: Principal,
  clientId: string,
  condition: FragmentSqlToken,
): Promise<readonly Version[]> {
  return db.any(sql.type(version)`
    select id, name, sha256, to_json(chosen_ids) as chosen_ids, recalled_at is null as is_standing,
      superseded_by, signs, sending_id
    from documents d
    where client_id = ${clientId} and ${condition} and ${reachesDocument(reader, 'd')}
    order by created_at desc, id desc
  `);
}

export async function findVersion(
  db: Queries,
  reader: Principal,
  clientId: string,
  id: string,
): Promise<Version | undefined> {
  return (await findVersions(db, reader, clientId, sql.fragment`id = ${id}`))[0];
}

/** Those that the client can get under a name. The condition is in the form of `documents_by_name`. */
export function findStandingNamesakes(
  db: Queries,
  reader: Principal,
  clientId: string,
  name: string,
): Promise<readonly Version[]> {
  const isNamesake = sql.fragment`client_id::text || name = ${clientId + name} and recalled_at is null`;
  return findVersions(db, reader, clientId, isNamesake);
}
