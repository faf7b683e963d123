import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';

export const MAX_TEMPLATES = 200;

/** A saved checklist. It is the whole office's. */
export const requestTemplate = z.object({
  id: z.guid(),
  name: z.string(),
  note: z.string().nullable(),
  items: z.array(z.string()),
});
export type RequestTemplate = z.output<typeof requestTemplate>;

const folded = (name: FragmentSqlToken): FragmentSqlToken =>
  sql.fragment`lower(${name} collate "und-x-icu")`;
const isNamed = (name: string): FragmentSqlToken =>
  sql.fragment`${folded(sql.fragment`name`)} = ${folded(sql.fragment`${name}::text`)}`;

export function listTemplates(db: Queries): Promise<readonly RequestTemplate[]> {
  return db.any(
    sql.type(requestTemplate)`select * from request_templates order by name collate "und-x-icu"`,
  );
}

/** Letter case is ignored. */
export function findTemplate(db: Queries, name: string): Promise<RequestTemplate | null> {
  return db.maybeOne(
    sql.type(requestTemplate)`select * from request_templates where ${isNamed(name)}`,
  );
}

/** Replaces the one of the same name. Null if the office has too many. */
export function saveTemplate(
  database: Database,
  asked: Permit<'set-rules'>,
  { name, note, items }: Omit<RequestTemplate, 'id'>,
): Promise<RequestTemplate | null> {
  return commitAs(database, asked, (tx) =>
    tx.maybeOne(sql.type(requestTemplate)`
      insert into request_templates (name, note, items)
      select ${name}, ${note}, ${sql.jsonb(items)}
      where (select count(*) from request_templates where not ${isNamed(name)}) < ${MAX_TEMPLATES}
      on conflict (${folded(sql.fragment`name`)}) do update
      set name = excluded.name, note = excluded.note, items = excluded.items
      returning *
    `),
  );
}

/** Requests that were made from it stay as they are. False if there is no such template. */
export function forgetTemplate(
  database: Database,
  asked: Permit<'set-rules'>,
  id: string,
): Promise<boolean> {
  return commitAs(database, asked, async (tx) => {
    const { rowCount } = await tx.query(statement`delete from request_templates where id = ${id}`);
    return rowCount > 0;
  });
}
