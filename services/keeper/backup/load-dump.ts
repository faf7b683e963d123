import { databaseName } from './databases.ts';
import { libpqEnv } from './libpq-env.ts';
import { pipe } from './pipe.ts';
import type { Repository } from './repository.ts';
import { DUMP_FILE, type Backup } from './snapshots.ts';

function restoreDump(
  repository: Repository,
  { dumpId }: Backup,
  args: string[],
  login: Record<string, string>,
): Promise<void> {
  const dump = ['restic', 'dump', '--quiet', '--no-lock', dumpId, `/${DUMP_FILE}`];
  return pipe(
    ['restic dump', repository.start(dump, { buffer: { stdout: false } })],
    ['pg_restore', repository.start(['pg_restore', ...args], {}, login)],
  );
}

/** Loads a backup's dump into the empty database at `url`. */
export async function loadDump(repository: Repository, backup: Backup, url: string): Promise<void> {
  const args = ['--single-transaction', '--dbname', databaseName(url)];
  await restoreDump(repository, backup, args, await libpqEnv(url, repository.tmpDir));
}

/** Has pg_restore read a backup's dump to its end, and writes nothing. */
export function readDump(repository: Repository, backup: Backup): Promise<void> {
  return restoreDump(repository, backup, ['--file=/dev/null'], {});
}
