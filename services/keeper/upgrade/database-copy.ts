import { sql } from 'slonik';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { dropDatabase, swapDatabases } from '../restore/swap-databases.ts';

const COPY_SUFFIX = '_before_upgrade';
const copyOf = (live: string): string => live + COPY_SUFFIX;
const failedOf = (live: string): string => `${live}_failed_upgrade`;

/** From the copy until the upgrade has passed or failed, the live database may yet be given up. */
export const IS_UPGRADE_ON_TRIAL = sql.fragment`
  exists (select from pg_database where datname = current_database() || ${COPY_SUFFIX})
`;

export async function dropCopy(server: Database, live: string): Promise<void> {
  for (const name of [copyOf(live), failedOf(live)]) await dropDatabase(server, name);
}

/** Copies the database file by file, which Postgres does only while nobody is connected to it. */
export async function saveCopy(server: Database, live: string): Promise<void> {
  await dropCopy(server, live);
  await server.query(sql.unsafe`
    select pg_terminate_backend(pid) from pg_stat_activity
    where datname = ${live} and usesysid is not null
  `);
  const copy = sql.identifier([copyOf(live)]);
  await server.query(
    statement`create database ${copy} template ${sql.identifier([live])} strategy file_copy`,
  );
  await server.query(statement`revoke all on database ${copy} from public`);
}

/** Puts the copy in the live database's place. That uses it up, so a second call does nothing. */
export async function restoreCopy(server: Database, live: string): Promise<void> {
  const copy = copyOf(live);
  if (await server.exists(sql.unsafe`select from pg_database where datname = ${copy}`)) {
    await swapDatabases(server, live, copy, failedOf(live));
  }
  await dropCopy(server, live);
}
