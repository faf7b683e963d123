import { join } from 'node:path';
import type { PlannedFile } from '../../domain/batches/plan.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { fileBody } from '../file-body.ts';
import type { OfficeApi } from '../office-api.ts';
import { showProgress } from '../progress.ts';
import { inParallel } from './in-parallel.ts';
import type { ReadFolder } from './read-folder.ts';

export interface Failure {
  path: string;
  kind: string;
  message: string;
}

/** These concern one file, so the others may still go. */
const FAULTS_OF_ONE_FILE = ['bad-file', 'other-content', 'empty-file', 'too-large'];

const CHANGED = 'The file changed after the plan was made. Send it once it is finished.';

export async function uploadAll(
  api: OfficeApi,
  batchId: string,
  folder: ReadFolder,
  files: PlannedFile[],
): Promise<Failure[]> {
  using progress = showProgress('uploading', process.stderr, (count) => `${count} files`);
  const failures: Failure[] = [];
  let done = 0;
  try {
    await inParallel(files, async ({ number, path }) => {
      try {
        await using body = await fileBody(join(folder.root, path));
        if (await folder.hasChanged(path)) throw new CommandError('other-content', CHANGED);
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
