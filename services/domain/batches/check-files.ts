import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { findBoundAccountIds } from '../directory/client-accounts.ts';
import { findNamesakes, type Addressed, type Namesakes } from './namesakes.ts';
import type { PlanChoices, Reason } from './plan.ts';

/** A file whose client is known. */
export interface Assigned extends Addressed {
  size: number;
  /** Accounts' numbers. */
  accounts?: readonly number[] | undefined;
}

/** A file that is to go, unless it has a `reason`. */
export interface Checked extends Omit<Assigned, 'accounts'> {
  namesake: string | null;
  replaces: boolean;
  chosenIds?: number[] | undefined;
  reason?: Reason | undefined;
}

function objection(had: Namesakes, { changed, resendRecalled }: PlanChoices): Reason | undefined {
  if (had.isSent) return 'already-sent';
  if (had.waiting === 'same') return 'in-waiting-batch';
  // It may have been recalled because it went to the wrong client.
  if (had.wasRecalled && !resendRecalled) return 'recalled';
  if (had.waiting) return 'name-waiting';
  return had.newest && changed === 'hold' ? 'changed' : undefined;
}

/** By the number of each file that names accounts. Null where one is not its client's. */
async function findChosen(
  db: Queries,
  reader: Principal,
  files: readonly Assigned[],
): Promise<Map<number, (number | null)[]>> {
  const named = files.flatMap(({ number, clientId, accounts = [] }) =>
    accounts.map((account) => ({ number, clientId, account })),
  );
  const ids = await findBoundAccountIds(db, reader, named);
  return Map.groupBy(ids, (_, place) => named[place]!.number);
}

/** Checks each file against the batch's others, and against what its client already has. */
export async function checkFiles(
  db: Queries,
  reader: Principal,
  files: readonly Assigned[],
  choices: PlanChoices,
): Promise<Checked[]> {
  const namesakes = await findNamesakes(db, reader, files);
  const chosen = await findChosen(db, reader, files);
  const byName = Map.groupBy(files, ({ clientId, name }) => clientId + name);
  const versionsOf = new Map(
    [...byName].map(([key, alike]) => [key, Map.groupBy(alike, ({ sha256 }) => sha256)]),
  );
  return files.map((file) => {
    const { number, clientId, name, sha256, size } = file;
    const [had, ids] = [namesakes.get(number)!, chosen.get(number)];
    const versions = versionsOf.get(clientId + name)!;
    let reason = objection(had, choices);
    if (versions.size > 1 && choices.changed !== 'add') reason ??= 'same-name';
    if (ids?.includes(null)) reason = 'unknown-account';
    if (versions.get(sha256)![0] !== file) reason = 'copy';
    const replaces = had.newest !== null && choices.changed === 'replace';
    const chosenIds = ids?.filter((id) => id !== null);
    return {
      number,
      clientId,
      name,
      sha256,
      size,
      namesake: had.newest,
      replaces,
      chosenIds,
      reason,
    };
  });
}
