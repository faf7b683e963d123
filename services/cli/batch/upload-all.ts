import { join } from 'node:path';
import type { PlannedFile } from '../../domain/batches/plan.ts';
import { uploadFiles, type Failure } from '../../domain/batches/upload-files.js';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { fileBody } from '../file-body.ts';
import type { OfficeApi } from '../office-api.ts';
import { showProgress } from '../progress.ts';
import type { ReadFolder } from './read-folder.ts';

const CHANGED = 'The file changed after the plan was made. Send it once it is finished.';

export async function uploadAll(
  api: OfficeApi,
  batchId: string,
  folder: ReadFolder,
  files: PlannedFile[],
): Promise<Failure[]> {
  using progress = showProgress('uploading', process.stderr, (count) => `${count} files`);
  async function upload({ number, path }: PlannedFile): Promise<Failure | undefined> {
    try {
      await using body = await fileBody(join(folder.root, path));
      if (await folder.hasChanged(path)) return { path, kind: 'other-content', message: CHANGED };
      await api.upload(['batches', batchId, 'files', String(number)], {}, body);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      return { path, kind: error.kind, message: error.message };
    }
  }
  const show = (done: number): void => progress.show(done, files.length);
  const { refused, fatal } = await uploadFiles(files, upload, show);
  // After `batch-state`, the next call tells whether another run sent the batch or somebody undid it.
  if (!fatal[0] || fatal[0].kind === 'batch-state') return refused;
  const advice = 'Nothing was sent. Run the same command again: it goes on where it stopped.';
  throw new CommandError(fatal[0].kind, fatal[0].message, advice);
}
