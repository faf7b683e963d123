import { hash } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Queries } from '../../platform/postgres.ts';
import type { Principal } from '../access/principal.ts';
import { findBoundAccountIds } from '../directory/client-accounts.ts';
import type { CodedFile } from '../directory/code-column.ts';
import { everyClient } from '../directory/clients.ts';
import { documentName } from '../documents/document-name.ts';
import { applyManifest, readManifest, type ManifestRow } from './manifest.ts';
import { createMatcher } from './match-file.ts';
import { findNamesakes, type Addressed, type Namesakes } from './namesakes.ts';
import {
  VERDICT_OF,
  type OfferedFile,
  type PlanChoices,
  type PlannedFile,
  type Reason,
} from './plan.ts';

export interface PlanRequest extends PlanChoices {
  files: readonly OfferedFile[];
  /** The chosen folder's own name. */
  folder?: string | undefined;
  manifest?: CodedFile | undefined;
}

/** A file that is to go. */
export interface Outgoing extends Addressed {
  size: number;
  namesake: string | null;
  replaces: boolean;
  chosenIds?: number[] | undefined;
}

export interface Plan {
  /** One for each file offered, in their order. */
  files: PlannedFile[];
  /** The manifest's rows that name no file. */
  missing: ManifestRow[];
  /** The manifest's rows that were passed over. */
  totalsRows: number[];
  outgoing: Outgoing[];
  /** The same for plans that send the same files to the same clients. */
  digest: string;
}

const SYSTEM_FILE =
  /(^|\/)(\.(?!\.?\/)|~\$|__MACOSX\/|\$RECYCLE\.BIN\/)|(^|\/)(thumbs\.db|desktop\.ini|icon\r)$|\.(tmp|crdownload|part)$/i;
const FILES_AT_A_STRETCH = 200;

function faultOf({ path, size, sha256 }: OfferedFile, maxSize: number): Reason | undefined {
  if (SYSTEM_FILE.test(path)) return 'system-file';
  if (size > maxSize) return 'too-large';
  if (sha256 === null) return 'unreadable';
  return size === 0 ? 'empty' : undefined;
}

function objection(had: Namesakes, { changed, resendRecalled }: PlanChoices): Reason | undefined {
  if (had.isSent) return 'already-sent';
  if (had.waiting === 'same') return 'in-waiting-batch';
  // It may have been recalled because it went to the wrong client.
  if (had.wasRecalled && !resendRecalled) return 'recalled';
  if (had.waiting) return 'name-waiting';
  return had.newest && changed === 'hold' ? 'changed' : undefined;
}

/** By the number of each file that names accounts. Null if one of them is not its client's. */
async function findChosen(
  database: Queries,
  reader: Principal,
  addressed: readonly Addressed[],
  offered: readonly OfferedFile[],
): Promise<Map<number, number[] | null>> {
  const named = addressed.flatMap(({ number, clientId }) =>
    (offered[number]!.accounts ?? []).map((telegramId) => ({ number, clientId, telegramId })),
  );
  const ids = await findBoundAccountIds(database, reader, named);
  return new Map(
    Map.groupBy(ids, (_, place) => named[place]!.number)
      .entries()
      .map(([number, own]) => [number, own.every((id) => id !== null) ? own : null]),
  );
}

/** Decides what would go to whom. It changes nothing. */
export async function makePlan(
  database: Queries,
  reader: Principal,
  request: PlanRequest,
  maxSize: number,
): Promise<Plan> {
  const paths = request.files.map(({ path }) => path);
  const table = request.manifest && readManifest(request.manifest);
  const manifest = table && applyManifest(table.rows, paths);
  const matcher = createMatcher(await everyClient(database, reader), new Date().getFullYear());
  const inFolder = matcher.within(request.folder ?? '', { hasManifest: table !== undefined });
  const files = paths.map((path, number): PlannedFile => ({ number, path, verdict: 'send' }));
  const stop = (number: number, reason: Reason, codes?: string[]): void =>
    void Object.assign(files[number]!, { verdict: VERDICT_OF[reason], reason, codes });

  const addressed: (Addressed & { size: number })[] = [];
  for (const [number, file] of request.files.entries()) {
    if (number % FILES_AT_A_STRETCH === 0) await yieldToOthers();
    const { path, size, sha256 } = file;
    const name = documentName.safeParse(path.split('/').at(-1)).data;
    const fault = faultOf(file, maxSize);
    if (fault || name === undefined) {
      stop(number, fault ?? 'bad-name');
      continue;
    }
    const match = inFolder(
      manifest ? matcher.byManifest(path, manifest.listings.get(path)) : matcher.byPath(path),
    );
    if ('reason' in match) {
      stop(number, match.reason, match.codes);
      continue;
    }
    Object.assign(files[number]!, { client: match.client.code, clientName: match.client.name });
    addressed.push({ number, clientId: match.client.id, name, size, sha256: sha256! });
  }

  const namesakes = await findNamesakes(database, reader, addressed);
  const chosen = await findChosen(database, reader, addressed, request.files);
  const outgoing: Outgoing[] = [];
  for (const alike of Map.groupBy(addressed, (file) => file.clientId + file.name).values()) {
    const versions = Map.groupBy(alike, ({ sha256 }) => sha256);
    for (const [first, ...copies] of versions.values()) {
      for (const { number } of copies) stop(number, 'copy');
      const had = namesakes.get(first!.number)!;
      const clashes = versions.size > 1 && request.changed !== 'add';
      const chosenIds = chosen.get(first!.number);
      const reason =
        chosenIds === null
          ? 'unknown-account'
          : (objection(had, request) ?? (clashes ? 'same-name' : undefined));
      const replaces = had.newest !== null && request.changed === 'replace';
      if (had.newest) files[first!.number]!.namesake = had.newest;
      if (reason) stop(first!.number, reason);
      else
        outgoing.push({
          ...first!,
          namesake: had.newest,
          replaces,
          chosenIds: chosenIds ?? undefined,
        });
    }
  }
  for (const alike of Map.groupBy(outgoing, ({ sha256 }) => sha256).values()) {
    const others = new Set(alike.map(({ clientId }) => clientId)).size - 1;
    for (const { number, replaces } of alike) {
      Object.assign(files[number]!, { replaces, sharedWith: others || undefined });
    }
  }
  const digest = hash('sha256', JSON.stringify(outgoing));
  const totalsRows = table?.totalsRows ?? [];
  return { files, missing: manifest?.missing ?? [], totalsRows, outgoing, digest };
}
