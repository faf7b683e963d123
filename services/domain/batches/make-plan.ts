import { hash } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { knownCodes } from '../directory/code-column.ts';
import { documentName } from '../documents/document-name.ts';
import { pairSignatures } from '../documents/signatures.js';
import { createAssigner } from '../matching/assign-files.ts';
import { suggest, type Suggestions } from '../suggestions/suggest.ts';
import { checkFiles, type Assigned, type Checked } from './check-files.ts';
import { applyManifest, readManifest, type ManifestFile, type ManifestRow } from './manifest.ts';
import { findOddities, type Oddity } from './oddities.ts';
import {
  stop,
  type OfferedFile,
  type PlanAnswers,
  type PlanChoices,
  type PlannedFile,
  type Reason,
} from './plan.ts';
import { planSendings, type BatchWords, type PlannedSending } from './planned-sendings.ts';
import { assignSignature, holdPairs } from './signed-files.ts';
import { readStatements } from './statements.ts';
import { isSystemFile } from './system-files.ts';

export interface PlanInput extends PlanChoices, PlanAnswers, Partial<BatchWords> {
  files: readonly OfferedFile[];
  /** The chosen folder's own name. */
  folder?: string | undefined;
  manifest?: ManifestFile | undefined;
}

export interface Plan {
  /** One for each file offered, in their order. */
  files: PlannedFile[];
  suggestions: Suggestions;
  oddities: Oddity[];
  /** The manifest's rows that name no file. */
  missing: ManifestRow[];
  /** The manifest's rows that were passed over. */
  totalsRows: number[];
  /** For each client that gets a file with a title or a note. */
  sendings: PlannedSending[];
  /** The codes that were given a title or a note, and have no file. */
  unusedWords: string[];
  unreadColumns: string[];
  /** `signs` is the number of the file whose detached signature it is. */
  outgoing: (Checked & { signs?: number | undefined; signedSha256?: string | null })[];
  /** The same for plans that send the same files to the same clients. */
  digest: string;
}

const FILES_AT_A_STRETCH = 500;

/** An open batch is found by its stored digest, after an upgrade too: keep these and their order. */
const DIGESTED = [
  'number',
  'clientId',
  'name',
  'size',
  'sha256',
  'namesake',
  'replaces',
  'chosenIds',
] satisfies (keyof Checked)[];

const nameOf = (path: string): string | undefined =>
  documentName.safeParse(path.split('/').at(-1)).data;

function faultOf(
  { path, size, sha256, growing }: OfferedFile,
  maxSize: number,
): Reason | undefined {
  // U+FFFD stands where a folder's name was not UTF-8.
  if (nameOf(path) === undefined || /[\0\ufffd]/.test(path) || !path.isWellFormed())
    return 'bad-name';
  if (growing) return 'being-written';
  if (size > maxSize) return 'too-large';
  if (sha256 === null) return 'unreadable';
  return size === 0 ? 'empty' : undefined;
}

/** Decides what would go to whom. It changes nothing. */
export async function makePlan(
  database: Queries,
  reader: Principal,
  request: PlanInput,
  maxSize: number,
): Promise<Plan> {
  const files = request.files.map(({ path }, number): PlannedFile => ({
    number,
    path,
    verdict: 'send',
  }));
  for (const file of files) if (isSystemFile(file.path)) stop(file, 'system-file');
  const wanted = files.filter(({ verdict }) => verdict === 'send');
  const paths = wanted.map(({ path }) => path);
  const table =
    request.manifest && (await readManifest(request.manifest, await knownCodes(database, reader)));
  const { listings, missing } = applyManifest(table?.rows ?? [], paths);
  const statements = {
    ...(await readStatements(database, reader, paths, request.folder ?? '', request)),
    listings,
  };
  const assigner = createAssigner(statements);
  const byPath = new Map(wanted.map((file) => [file.path, file]));
  const signed = new Map(
    [...pairSignatures(paths)].map(([signature, file]) => [
      byPath.get(signature)!,
      byPath.get(file)!,
    ]),
  );

  const assigned: Assigned[] = [];
  for (const file of wanted) {
    const { number, path } = file;
    if (number % FILES_AT_A_STRETCH === 0) await yieldToOthers();
    const leader = signed.get(file) ?? file;
    const assignment =
      leader === file
        ? assigner.assign(path)
        : assignSignature(assigner, statements, path, leader.path);
    const { size, sha256 } = request.files[number]!;
    const fault = faultOf(request.files[number]!, maxSize);
    if (leader !== file) file.signs = leader.number;
    if (assignment.reason) {
      if (fault && assignment.reason !== 'left-out') stop(file, fault);
      else stop(file, assignment.reason, assignment.codes);
      continue;
    }
    const { client, rule } = assignment;
    Object.assign(file, { client: client.code, clientName: client.name, rule });
    const { accounts } = request.files[leader.number]!;
    if (fault) stop(file, fault);
    else
      assigned.push({
        number,
        clientId: client.id,
        name: nameOf(path)!,
        size,
        sha256: sha256!,
        accounts,
      });
  }

  const checked = await checkFiles(database, reader, assigned, request);
  for (const { number, namesake, reason } of checked) {
    if (namesake) files[number]!.namesake = namesake;
    if (reason) stop(files[number]!, reason);
  }
  holdPairs(signed);
  const outgoing = checked
    .filter(({ number }) => files[number]!.verdict === 'send')
    .map((file) => {
      const { signs } = files[file.number]!;
      return signs === undefined
        ? file
        : { ...file, signs, signedSha256: request.files[signs]!.sha256 };
    });
  for (const alike of Map.groupBy(outgoing, ({ sha256 }) => sha256).values()) {
    const others = new Set(alike.map(({ clientId }) => clientId)).size - 1;
    for (const { number, replaces } of alike) {
      Object.assign(files[number]!, { replaces, sharedWith: others || undefined });
    }
  }
  return {
    files,
    suggestions: await suggest(assigner, statements, wanted),
    oddities: await findOddities(database, reader, wanted),
    missing,
    totalsRows: table?.totalsRows ?? [],
    ...planSendings(files, request, table?.byCode),
    unreadColumns: table?.unreadColumns ?? [],
    outgoing,
    digest: hash('sha256', JSON.stringify(outgoing, DIGESTED)),
  };
}
