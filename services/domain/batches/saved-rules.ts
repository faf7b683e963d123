import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import { AccessError, may, type Permit, type Principal } from '../access/principal.ts';
import { reaches, requireReach } from '../access/reach.ts';
import { everyClient } from '../directory/clients.ts';
import { actorName } from '../journal/actor-name.ts';
import { recordEvents } from '../journal/events.ts';
import { indexClients } from '../matching/client-index.ts';
import { folderKey } from '../matching/folders.ts';
import { indexCandidates } from '../suggestions/candidates.ts';
import { MAX_PATTERNS } from './pattern.ts';

const saved = z.object({
  id: z.guid(),
  createdAt: z.date(),
  createdByName: z.string().nullable(),
  changeable: z.boolean().describe('Whether the caller may forget it.'),
});
const savedPattern = saved.extend({ pattern: z.string() });
const savedName = saved.extend({
  name: z.string(),
  client: z.string().nullable().describe("The client's code. Null: such a folder is nobody's."),
  clientName: z.string().nullable(),
  byLimited: z
    .boolean()
    .describe(
      'Confirmed by a member or key that is limited to some clients. It holds for such alone, who ' +
        "cannot see whose name it is, and must not draw others' files to their own clients.",
    ),
});

export const savedRules = z.object({
  patterns: z.array(savedPattern),
  folderNames: z.array(savedName),
});
export type SavedRules = z.output<typeof savedRules>;

export class TooManyPatternsError extends Error {
  override name = 'TooManyPatternsError';
}

/** A condition on a name `r`: it is nobody's, and is not also that of a client out of reach. */
const isPlainlyNobodys = (reader: Principal): FragmentSqlToken => sql.fragment`
  r.client_id is null and not exists (
    select from clients candidate
    where candidate.id = any(r.candidates) and ${reaches(reader, 'candidate.id')} is not true
  )
`;

const rememberedName = z.object({
  name: z.string(),
  clientId: z.string().nullable(),
  candidates: z.array(z.string()),
});
export type RememberedName = z.output<typeof rememberedName>;

/** The rules that steer the reader's own plans. */
export async function readRulesInForce(
  db: Queries,
  reader: Principal,
): Promise<{ patterns: readonly string[]; names: readonly RememberedName[] }> {
  const patterns = await db.anyFirst(sql.type(z.object({ pattern: z.string() }))`
    select pattern from batch_patterns order by created_at, pattern
  `);
  const names = await db.any(sql.type(rememberedName)`
    select name, client_id, to_json(candidates) as candidates from folder_names r
    where (${isPlainlyNobodys(reader)} or r.client_id is not null and ${reaches(reader, 'r.client_id')})
      and (${reader.clientIds !== null} or not by_limited)
  `);
  return { patterns, names };
}

export async function readSavedRules(db: Queries, reader: Principal): Promise<SavedRules> {
  const common = sql.fragment`
    r.id, r.created_at, ${actorName(sql.fragment`r.created_by`)} as created_by_name
  `;
  const isWhole = may(reader, 'set-rules');
  const patterns = await db.any(sql.type(savedPattern)`
    select ${common}, pattern, ${isWhole}::boolean as changeable
    from batch_patterns r order by created_at, pattern
  `);
  const folderNames = await db.any(sql.type(savedName)`
    select ${common}, r.name, c.code as client, c.name as client_name, r.by_limited,
      ${isWhole} or ${may(reader, 'send')} and r.by_limited as changeable
    from folder_names r left join clients c on c.id = r.client_id
    where ${isPlainlyNobodys(reader)} or r.client_id is not null and ${reaches(reader, 'r.client_id')}
    order by r.key, r.created_at
  `);
  return { patterns: [...patterns], folderNames: [...folderNames] };
}

export interface NewRules {
  patterns: readonly string[];
  folderNames: readonly { name: string; clientId: string | null }[];
}

/** A name that was confirmed before gets its new client. Throws `TooManyPatternsError`. */
export function saveRules(
  database: Database,
  asked: Permit<'send'>,
  { patterns, folderNames }: NewRules,
): Promise<void> {
  return commitAs(database, asked, async (tx, permit) => {
    const clientIds = folderNames.flatMap(({ clientId }) => clientId ?? []);
    requireReach(permit, clientIds);
    const isWhole = may(permit, 'set-rules');
    if (!isWhole && (patterns.length > 0 || clientIds.length < folderNames.length)) {
      throw new AccessError(
        'forbidden',
        'A pattern, or a folder that is nobody’s, concerns the whole office. Give it with the plan.',
      );
    }
    await tx.query(sql.unsafe`select pg_advisory_xact_lock(hashtext('talon matching rules'))`);
    const { rowCount: added } = await tx.query(statement`
      insert into batch_patterns (pattern, created_by)
      select unnest(${sql.array(patterns, 'text')}), ${permit.actor}
      on conflict do nothing
    `);
    if (await tx.exists(sql.unsafe`select from batch_patterns offset ${MAX_PATTERNS}`)) {
      throw new TooManyPatternsError();
    }
    const byKey = new Map(folderNames.map((each) => [folderKey(each.name), each]));
    await tx.query(statement`
      delete from folder_names r
      where key = any(${sql.array([...byKey.keys()], 'text')})
        and (${isWhole} or by_limited and ${reaches(permit, 'r.client_id')})
    `);
    const candidatesOf = indexCandidates(
      indexClients(byKey.size > 0 ? await everyClient(tx, permit) : []),
    );
    const rows = [...byKey].map(([key, each]) => ({
      key,
      ...each,
      candidates: candidatesOf(each.name).map(({ id }) => id),
    }));
    await tx.query(statement`
      insert into folder_names (key, name, client_id, candidates, by_limited, created_by)
      select *, ${!isWhole}::boolean, ${permit.actor}
      from json_to_recordset(${JSON.stringify(rows)}::json)
        as given (key text, name text, "clientId" uuid, candidates uuid[])
    `);
    if (added + rows.length === 0) return;
    const details = { patterns: added, folderNames: rows.length };
    await recordEvents(tx, [{ type: 'rules-saved', ...permit.acting, details }]);
  });
}

/** False if the principal has no such rule to forget. */
export function forgetRule(
  database: Database,
  asked: Permit<'send'>,
  id: string,
): Promise<boolean> {
  return commitAs(database, asked, async (tx, permit) => {
    const isWhole = may(permit, 'set-rules');
    const [forgotten] = await tx.any(sql.type(z.object({ clientId: z.string().nullable() }))`
      with
        pattern as (delete from batch_patterns where id = ${id} and ${isWhole} returning id),
        name as (
          delete from folder_names r
          where id = ${id} and (${isWhole} or by_limited and ${reaches(permit, 'r.client_id')})
          returning client_id
        )
      select client_id from name union all select null from pattern
    `);
    if (forgotten)
      await recordEvents(tx, [{ type: 'rule-forgotten', ...forgotten, ...permit.acting }]);
    return forgotten !== undefined;
  });
}
