import { basename, join, resolve } from 'node:path';
import type { BatchRecord } from '../../domain/batches/batch-records.ts';
import type { OfferedFile, PlannedFile } from '../../domain/batches/plan.ts';
import type { PlanAnswer } from '../../office/operations/batch-plans.ts';
import { MAX_CSV_BYTES } from '../../platform/csv-import.ts';
import { CommandError } from '../command-error.ts';
import type { CommandContext } from '../context.ts';
import type { CsvOptions } from '../csv-options.ts';
import { fileBody } from '../file-body.ts';
import type { OfficeApi, Wire } from '../office-api.ts';
import { showProgress } from '../progress.ts';
import { batchWords } from './batch-words.ts';
import { inParallel } from './in-parallel.ts';
import { planWords } from './plan-words.ts';
import { readFolder } from './read-folder.ts';

export interface SendOptions extends CsvOptions {
  manifest?: string;
  name?: string;
  dryRun?: true;
  changed: string;
  resendRecalled?: true;
}

/** These concern one file, so the others may still go. */
const FAULTS_OF_ONE_FILE = ['bad-file', 'other-content', 'empty-file', 'too-large'];

async function readManifest(path: string): Promise<string> {
  await using body = await fileBody(path).catch(({ message }: Error) => {
    throw new CommandError('bad-file', `${path}: ${message}`);
  });
  if (body.sizeBytes > MAX_CSV_BYTES) {
    throw new CommandError('too-large', `A manifest may have up to ${MAX_CSV_BYTES} bytes.`);
  }
  const copies: Buffer[] = [];
  await body.send((chunk) => Promise.resolve(void copies.push(Buffer.from(chunk))));
  return Buffer.concat(copies).toString('base64');
}

async function planRequest(
  folder: string,
  { manifest: path, encoding, codeColumn, changed, resendRecalled }: SendOptions,
): Promise<{ files: OfferedFile[] } & Record<string, unknown>> {
  const content = path === undefined ? undefined : await readManifest(path);
  const manifest = content === undefined ? undefined : { content, encoding, codeColumn };
  using progress = showProgress('reading', process.stderr, (count) => `${count} files`);
  const files = await readFolder(folder, path, (done, all) => progress.show(done, all));
  return { files, folder: basename(resolve(folder)), manifest, changed, resendRecalled };
}

async function uploadAll(
  api: OfficeApi,
  batchId: string,
  folder: string,
  files: PlannedFile[],
): Promise<{ path: string; kind: string; message: string }[]> {
  using progress = showProgress('uploading', process.stderr, (count) => `${count} files`);
  const failures: Awaited<ReturnType<typeof uploadAll>> = [];
  let done = 0;
  try {
    await inParallel(files, async ({ number, path }) => {
      try {
        await using body = await fileBody(join(folder, path));
        await api.upload(['batches', batchId, 'files', String(number)], {}, body);
      } catch (error) {
        if (!(error instanceof CommandError && FAULTS_OF_ONE_FILE.includes(error.kind)))
          throw error;
        failures.push({ path, kind: error.kind, message: error.message });
      }
      progress.show(++done, files.length);
    });
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    // Another run has sent this batch, or somebody has undone it. The next call tells which.
    if (error.kind === 'batch-state') return failures;
    const advice = 'Nothing was sent. Run the same command again: it goes on where it stopped.';
    throw new CommandError(error.kind, error.message, advice);
  }
  return failures;
}

/** Ends with status 1 if any file is left for a person to look at. */
export async function sendFolder(
  { connect, output }: CommandContext,
  folder: string,
  options: SendOptions,
): Promise<void> {
  const api = await connect();
  const request = await planRequest(folder, options);
  const name = options.name ?? (basename(resolve(folder)) || 'batch');
  const plan = await api.post<PlanAnswer & { batch?: Wire<BatchRecord> | null }>(
    [options.dryRun ? 'batch-plans' : 'batches'],
    options.dryRun ? request : { ...request, name },
  );
  const isLeft = ({ verdict }: PlannedFile): boolean => ['held', 'refused'].includes(verdict);
  if (plan.files.some(isLeft) || plan.missing.length > 0) process.exitCode = 1;
  output.say(...planWords(plan, { listAll: options.dryRun === true }));
  if (!plan.batch) {
    return output.result(
      plan,
      options.dryRun ? 'A dry run: nothing was sent.' : 'Nothing to send.',
    );
  }

  const { id } = plan.batch;
  const wanted = plan.files.filter(({ verdict, uploaded }) => verdict === 'send' && !uploaded);
  const failures = await uploadAll(api, id, folder, wanted);
  for (const { path, message } of failures) output.warn(`talon: ${path}: ${message}`);
  if (failures.length > 0) process.exitCode = 1;
  const partial = String(failures.length > 0);
  const batch = await api.post<BatchRecord>(['batches', id, 'send'], undefined, { partial });
  output.result({ ...plan, batch, failures }, ...batchWords(batch));
}
