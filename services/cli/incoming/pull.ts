import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { lock } from 'proper-lockfile';
import {
  clientFolder,
  createNameClaims,
  portableName,
  type ClaimName,
} from '../../domain/documents/archive-name.ts';
import { isReleased, type IncomingRecord } from '../../domain/incoming/incoming-records.ts';
import { inParallel } from '../../platform/in-parallel.js';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { OfficeApi, Wire } from '../office-api.ts';
import { saveIncoming } from './save-incoming.ts';

/**
 * In the folder: a line for each file, with its id and its path. `begun` is written before the file,
 * and `saved` after it, so a run that was killed between the two makes no second copy.
 */
const LEDGER = '.talon-pulled';
const LEDGER_LINE = /^(begun|saved)\t([0-9a-f-]{36})\t(.+)$/gm;
const AT_ONCE = 4;

/** These concern one file, so the next may still come. */
const FAULTS_OF_ONE_FILE = [
  'unknown-file',
  'file-held',
  'damaged-file',
  'wrong-hash',
  'broken-off',
];

type File = Wire<IncomingRecord>;

export interface Pulled {
  saved: { id: string; path: string }[];
  /** How many had been pulled before. */
  kept: number;
  held: File[];
  failures: { id: string; name: string; message: string }[];
}

async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Two runs at once would each save the same files. It waits longer than a killed run's lock lasts. */
async function lockLedger(path: string): Promise<() => Promise<void>> {
  const release = await lock(path, {
    realpath: false,
    stale: 10_000,
    retries: { retries: 30, factor: 1, minTimeout: 500 },
    onCompromised: () => {},
  }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ELOCKED') throw error;
    throw new CommandError('busy', 'Another pull into this folder is running.', 'Let it end.');
  });
  return () => release().catch(() => {});
}

/**
 * Brings each file into its client's folder once, and never changes or removes a file that is there.
 * One that has been moved away is fetched again, unless it is marked done.
 */
export async function pullIncoming(
  api: OfficeApi,
  root: string,
  query: Record<string, string | undefined>,
): Promise<Pulled> {
  await mkdir(root, { recursive: true, mode: 0o700 });
  const ledgerPath = join(root, LEDGER);
  await using held = new AsyncDisposableStack();
  held.defer(await lockLedger(ledgerPath));
  const lines = existsSync(ledgerPath)
    ? (await readFile(ledgerPath, 'utf8')).matchAll(LEDGER_LINE)
    : [];
  const ledger = new Map(Array.from(lines, ([, step, id, path]) => [id!, { step, path: path! }]));
  const note = (step: string, id: string, path: string): Promise<void> =>
    appendFile(ledgerPath, `\n${step}\t${id}\t${path}\n`);
  const claims = new Map<string, Promise<ClaimName>>();

  async function isPulled({ id, sha256, doneAt }: File): Promise<boolean> {
    const { step, path } = ledger.get(id) ?? {};
    if (path === undefined) return false;
    const isThere = existsSync(join(root, path));
    if (step === 'saved') return isThere || doneAt !== null;
    if (!isThere || (await hashOfFile(join(root, path))) !== sha256) return false;
    await note('saved', id, path);
    return true;
  }

  /** A name that the ledger gives to a moved file stays its own, or the next run would take another file for it. */
  async function openFolder(folder: string): Promise<ClaimName> {
    await mkdir(join(root, folder), { recursive: true });
    const noted = [...ledger.values()].flatMap(({ path }) =>
      path.startsWith(`${folder}/`) ? [path.slice(folder.length + 1)] : [],
    );
    return createNameClaims([...(await readdir(join(root, folder))), ...noted]);
  }

  async function pathFor({ id, client, name }: File): Promise<string> {
    const folder = clientFolder(client);
    if (!claims.has(folder)) claims.set(folder, openFolder(folder));
    const claim = await claims.get(folder)!;
    const earlier = ledger.get(id)?.path;
    const isFree =
      earlier === `${folder}/${portableName(basename(earlier ?? ''))}` &&
      !existsSync(join(root, earlier));
    return isFree ? earlier : `${folder}/${claim(name)}`;
  }

  const pulled: Pulled = { saved: [], kept: 0, held: [], failures: [] };
  async function pull([file, path]: [File, string]): Promise<void> {
    const { id, name } = file;
    try {
      await note('begun', id, path);
      await saveIncoming(api, file, join(root, path));
      await note('saved', id, path);
      pulled.saved.push({ id, path });
    } catch (error) {
      if (!(error instanceof CommandError && FAULTS_OF_ONE_FILE.includes(error.kind))) throw error;
      // Its sender has just taken it back.
      if (error.kind !== 'unknown-file') pulled.failures.push({ id, name, message: error.message });
    }
  }

  for await (const page of api.pages<IncomingRecord>(['incoming'], 'files', {
    ...query,
    order: 'oldest',
  })) {
    const wanted: [File, string][] = [];
    for (const file of page) {
      if (await isPulled(file)) pulled.kept += 1;
      else if (!isReleased(file.scan)) pulled.held.push(file);
      else wanted.push([file, await pathFor(file)]);
    }
    await inParallel(wanted, pull, AT_ONCE);
  }
  return pulled;
}
