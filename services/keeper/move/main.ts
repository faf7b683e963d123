import { createFileBlobs } from '../../domain/store/disk/file-blobs.ts';
import { openBucket } from '../../domain/store/open-blobs.ts';
import { moveBlobs } from '../../domain/store/upkeep/move-blobs.ts';
import { parseSettings } from '../../platform/config/settings.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import { errorWords } from '../../platform/service/logging.ts';
import { holdOffDeletions, takeTurn } from '../backup/locks.ts';
import { keeperSettings } from '../settings.ts';

const REPORT_EVERY = 500;
const schema = keeperSettings.pick({ postgres: true, documentsDir: true, bucket: true }).strip();

try {
  const { postgres, documentsDir, bucket } = parseSettings(schema, process.env.TALON_SETTINGS);
  if (!bucket) {
    throw new OperatorError('There is no bucket. Set one and run pulumi up: see docs/scaling.md.');
  }
  await using held = new AsyncDisposableStack();
  if (!(await takeTurn(postgres.url, held))) {
    throw new OperatorError('A backup, a restore or another move is under way. Let it end.');
  }
  // A deletion in the middle of a copy would leave the copy behind.
  await holdOffDeletions(postgres.url, held);
  const moved = await moveBlobs(
    createFileBlobs(documentsDir),
    await openBucket(bucket),
    (count) => {
      if (count % REPORT_EVERY === 0) console.log(`==> Moved so far: ${count}`);
    },
  );
  console.log(`Documents moved to the bucket: ${moved}. None is left on this disk.`);
} catch (error) {
  console.error(`${errorWords(error)}\nNo document was lost. To go on, run: talon move-documents`);
  process.exitCode = 1;
}
