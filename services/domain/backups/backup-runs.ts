import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';

/** In the order in which a night runs them. */
export const RUN_KINDS = ['backup', 'upkeep', 'drill'] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export const backupRun = z.object({
  id: z.int(),
  kind: z
    .enum(RUN_KINDS)
    .describe(
      'An `upkeep` checks the repository and removes old backups. A `drill` tries the newest.',
    ),
  state: z.enum(['waiting', 'running', 'succeeded', 'failed']),
  askedBy: z.string().nullable().describe('Null for a scheduled run.'),
  createdAt: z.date(),
  startedAt: z.date().nullable(),
  endedAt: z.date().nullable(),
  snapshot: z.string().nullable().describe('What `talon restore --snapshot` takes.'),
  documents: z.int().nullable(),
  failure: z.string().nullable(),
  removed: z.boolean().describe('Whether retention has since removed the backup.'),
});
export type BackupRun = z.output<typeof backupRun>;

const COLUMNS = sql.fragment`
  id, kind, state, asked_by, created_at, started_at, ended_at, snapshot, documents, failure, removed
`;

/** Leaves a request for the keeper, or joins the one that it has yet to begin. */
export function requestBackup(
  database: Database,
  asked: Permit<'manage-appliance'>,
  { newRepository }: { newRepository: boolean },
): Promise<BackupRun> {
  return commitAs(database, asked, (tx, { actor }) =>
    tx.one(sql.type(backupRun)`
      insert into backup_runs (asked_by, new_repository) values (${actor}, ${newRepository})
      on conflict (kind) where state = 'waiting'
        do update set new_repository = backup_runs.new_repository or excluded.new_repository
      returning ${COLUMNS}
    `),
  );
}

export function findBackupRun(database: Queries, id: string): Promise<BackupRun | null> {
  return database.maybeOne(sql.type(backupRun)`
    select ${COLUMNS} from backup_runs where id = ${id}
  `);
}

/** Newest first. */
export async function listBackupRuns(
  database: Queries,
  { after, limit }: PageQuery,
): Promise<Page<BackupRun>> {
  const rows = await database.any(sql.type(backupRun)`
    select ${COLUMNS} from backup_runs
    where ${after === undefined} or id < ${after ?? null}
    order by id desc
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

const lastDrill = z.object({
  endedAt: z.date(),
  failed: z.boolean(),
  documents: z.int().nullable(),
  dumpLoaded: z.boolean().nullable(),
});
export type LastDrill = z.output<typeof lastDrill>;

export function readLastDrill(database: Queries): Promise<LastDrill | null> {
  return database.maybeOne(sql.type(lastDrill)`
    select ended_at, state = 'failed' as failed, documents, dump_loaded from backup_runs
    where kind = 'drill' and ended_at is not null
    order by started_at desc
    limit 1
  `);
}
