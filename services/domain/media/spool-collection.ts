import { randomUUID } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RESULT_FILE, THUMBNAIL_FILE } from './job.ts';
import {
  openSpoolFile,
  removeSpoolFile,
  removeSpoolFolders,
  type SpoolFault,
  type SpoolFile,
} from './spool.ts';

export const MAX_THUMBNAIL_BYTES = 200_000;
const COPY_CHUNK_BYTES = 512 * 1024;

export interface Spools {
  /** The bot's own, which no worker can write to. */
  spoolDir: string;
  workerSpoolDirs: string[];
}

export type Collection = 'collected' | 'contested' | 'no-room' | SpoolFault;

/** By a rename, so that neither a crash nor a second bot leaves half a file under that name. */
async function copy(file: SpoolFile, folder: string, name: string): Promise<void> {
  const draft = join(folder, `draft-${randomUUID()}`);
  await writeFile(draft, file.read(COPY_CHUNK_BYTES), { flag: 'wx', mode: 0o600 });
  await rename(draft, join(folder, name));
}

/** The result comes last, so that whoever finds it finds its thumbnail too. */
async function copyJob(result: SpoolFile, from: string, to: string, jobId: string): Promise<void> {
  const folder = join(to, jobId);
  await mkdir(folder, { recursive: true });
  const place = { jobId, name: THUMBNAIL_FILE, maxBytes: MAX_THUMBNAIL_BYTES };
  const opened = await openSpoolFile(from, place);
  await using thumbnail = typeof opened === 'string' ? undefined : opened;
  if (thumbnail) await copy(thumbnail, folder, THUMBNAIL_FILE);
  await copy(result, folder, RESULT_FILE);
}

/**
 * Copies a job's files to the bot's own spool, where no worker can change them any more.
 *
 * Any worker can write any job's report, so a report cannot be trusted to say whose file to take.
 * The bot looks in every worker's spool instead, and takes a result only if just one has it.
 */
export async function collectResult(
  { spoolDir, workerSpoolDirs }: Spools,
  { jobId, maxBytes }: { jobId: string; maxBytes: number },
): Promise<Collection> {
  const place = { jobId, name: RESULT_FILE, maxBytes };
  await using held = new AsyncDisposableStack();
  const offers: { dir: string; file: SpoolFile }[] = [];
  let fault: SpoolFault = 'missing';
  for (const dir of workerSpoolDirs) {
    const opened = await openSpoolFile(dir, place);
    if (typeof opened !== 'string') offers.push({ dir, file: held.use(opened) });
    else if (opened !== 'missing') fault = opened;
  }
  // Only after that look: another bot removes a worker's file once its copy is here.
  const own = await openSpoolFile(spoolDir, place);
  if (typeof own !== 'string') {
    held.use(own);
    return 'collected';
  }
  const [offer, rival] = offers;
  if (!offer) return fault;
  if (rival) return 'contested';
  try {
    await copyJob(offer.file, offer.dir, spoolDir, jobId);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    await removeSpoolFolders([spoolDir, ...workerSpoolDirs], [jobId]).catch(() => {});
    return 'no-room';
  }
  // So that the quota counts it once. The rest goes with the fetch, when the user is not waiting.
  await removeSpoolFile(offer.dir, jobId, RESULT_FILE).catch(() => {});
  return 'collected';
}
