import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { isKindThat } from '../access/document-kinds.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';

/** Whether the document `d` has the client and name of `f`, in the form that `documents_by_name` serves. */
export const IS_NAMESAKE: FragmentSqlToken = sql.fragment`
  d.client_id::text || d.name = f.client_id::text || f.name and ${isKindThat('shownToStaff', 'd')}
`;

/** Retention sets `recalled_at` too, to the instant in `deleted_at`, and says nothing against a file. */
const WAS_TAKEN_BACK = sql.fragment`
  (nullif(d.recalled_at, d.deleted_at) is not null or d.superseded_by is not null)
`;

const namesakes = z.object({
  number: z.number(),
  /** The newest that is not recalled. */
  newest: z.string().nullable(),
  isSent: z.boolean(),
  wasRecalled: z.boolean(),
  /** Whether a batch in its undo window has this name: with these bytes, or only with others. */
  waiting: z.enum(['same', 'other']).nullable(),
});
/** What a client already has, or is about to get, under a file's name. */
export type Namesakes = z.output<typeof namesakes>;

export interface Addressed {
  number: number;
  clientId: string;
  name: string;
  sha256: string;
}

/** One statement, so that a batch being released is seen either as waiting or as documents. */
export async function findNamesakes(
  database: Queries,
  reader: Principal,
  files: readonly Addressed[],
): Promise<Map<number, Namesakes>> {
  const offered = files.map((file) => ({
    number: file.number,
    client_id: file.clientId,
    name: file.name,
    hex: file.sha256,
  }));
  const rows = await database.any(sql.type(namesakes)`
    with waiting as (
      select client_id, name, array_agg(encode(sha256, 'hex')) as hexes
      from batch_files join (select id from batches where state = 'waiting') b on b.id = batch_id
      where document_id is not null
      group by client_id, name
    )
    select f.number, had.*,
      case when f.hex = any(w.hexes) then 'same' when w.hexes is not null then 'other' end as waiting
    from json_to_recordset(${JSON.stringify(offered)}::json)
      as f (number integer, client_id uuid, name text, hex text)
    left join waiting w using (client_id, name)
    cross join lateral (
      select
        (array_agg(d.id order by d.created_at desc, d.id desc)
          filter (where d.recalled_at is null))[1] as newest,
        bool_or(d.sha256 = decode(f.hex, 'hex') and d.recalled_at is null) is true as is_sent,
        bool_or(d.sha256 = decode(f.hex, 'hex') and ${WAS_TAKEN_BACK}) is true as was_recalled
      from documents d where ${IS_NAMESAKE}
    ) had
    where ${reaches(reader, 'f.client_id')}
  `);
  return new Map(rows.map((row) => [row.number, row]));
}
