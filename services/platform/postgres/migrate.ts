import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import { z } from 'zod';
import { OperatorError } from '../operator-error.ts';
import { packagePath } from '../package-path.ts';
import { statement, type Database, type Queries } from './database.ts';

export interface Migration {
  name: string;
  script: string;
}

export async function readMigrations(
  folder: string = packagePath('services/migrations'),
): Promise<Migration[]> {
  const names = (await readdir(folder)).filter((name) => /^\d{4}-.+\.sql$/.test(name)).sort();
  return Promise.all(
    names.map(async (name) => ({ name, script: await readFile(join(folder, name), 'utf8') })),
  );
}

/**
 * Applies every pending migration, and sets the passwords of the services' database roles, in one
 * transaction. Returns the names of those applied. A second migrator waits for the first and finds
 * nothing to do. `check` sees the new schema, and undoes it all by throwing.
 */
export function migrate(
  database: Database,
  migrations: readonly Migration[],
  rolePasswords: Readonly<Record<string, string>> = {},
  check?: (tx: Queries) => Promise<void>,
): Promise<string[]> {
  return database.transaction(async (tx) => {
    await tx.query(sql.unsafe`select pg_advisory_xact_lock(hashtext('talon migrations'))`);
    await tx.query(statement`
      create table if not exists migrations (
        name text primary key,
        applied_at timestamptz not null default now()
      )
    `);
    const applied = await tx.anyFirst(
      sql.type(z.object({ name: z.string() }))`select name from migrations order by name`,
    );
    const unknown = applied.filter((name) => !migrations.some((known) => known.name === name));
    if (unknown.length > 0) {
      throw new OperatorError(
        `The database is newer than this version of Talon: it has ${unknown.join(', ')}. ` +
          'Migrations only go forward, so run the version that applied them, or a later one.',
      );
    }
    const pending = migrations.filter(({ name }) => !applied.includes(name));
    for (const migration of pending) await apply(tx, migration);
    await check?.(tx);
    for (const [role, password] of Object.entries(rolePasswords)) {
      await tx.query(statement`
        alter role ${sql.identifier([role])} login password ${sql.literalValue(password)}
      `);
    }
    return pending.map(({ name }) => name);
  });
}

async function apply(tx: Queries, { name, script }: Migration): Promise<void> {
  try {
    // slonik sends one statement at a time, and PL/pgSQL's EXECUTE takes a whole script.
    await tx.query(sql.unsafe`select set_config('talon.script', ${script}, true)`);
    await tx.query(statement`do $$ begin execute current_setting('talon.script'); end $$`);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : 'unknown reason';
    throw new OperatorError(`Migration ${name} failed, and nothing was changed: ${reason}`);
  }
  await tx.query(statement`insert into migrations (name) values (${name})`);
}
