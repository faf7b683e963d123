import { statfs } from 'node:fs/promises';
import { OperatorError } from '../../platform/operator-error.ts';
import { readableSize } from '../../platform/terminal/readable.ts';
import type { BackupSettings } from './settings.ts';

const MEASURE_EVERY_MS = 50;
/** More than restic writes between two measurements and its exit. */
const MARGIN_BYTES = 128 * 1024 * 1024;

export class NoRoomError extends OperatorError {
  override name = 'NoRoomError';
}

/** The part of a disk that the keeper may use. Postgres and the documents share that disk. */
export interface Room {
  /** Negative once the disk is below the floor. */
  spareBytes(): Promise<number>;
  /** Throws `NoRoomError` unless so many bytes are spare. */
  require(neededBytes: number): Promise<void>;
  /** Runs `work` with a signal that aborts at the floor, and then throws `NoRoomError`. */
  within<T>(work: (short: AbortSignal) => Promise<T>): Promise<T>;
}

function roomAbove(dir: string, floorBytes: number): Room {
  async function spareBytes(): Promise<number> {
    const { bavail, bsize } = await statfs(dir);
    return bavail * bsize - floorBytes;
  }
  const noRoom = (finding: string): NoRoomError =>
    new NoRoomError(
      `There is no room on the disk: ${finding} the ${readableSize(floorBytes)} that must stay ` +
        'free for deliveries. Free some space, enlarge the disk, or keep the backups elsewhere.',
    );
  return {
    spareBytes,
    async require(neededBytes) {
      const lacking = neededBytes - (await spareBytes());
      if (lacking > 0) throw noRoom(`the run needs ${readableSize(lacking)} more, to leave`);
    },
    async within(work) {
      const short = new AbortController();
      const measure = async (): Promise<void> => {
        if ((await spareBytes()) < 0) short.abort(noRoom('the run was stopped at'));
      };
      const timer = setInterval(() => {
        measure().catch((error: unknown) => short.abort(error));
      }, MEASURE_EVERY_MS);
      try {
        return await work(short.signal);
      } catch (error) {
        throw short.signal.aborted ? short.signal.reason : error;
      } finally {
        clearInterval(timer);
      }
    },
  };
}

type Disk = Pick<BackupSettings, 'dir' | 'keepFree'>;

/** For large writes. It ends above `keepFree`, so that uploads are still accepted. */
export const roomToFill = ({ dir, keepFree }: Disk): Room =>
  roomAbove(dir, keepFree + MARGIN_BYTES);

/**
 * For temporary files, such as those of a remote backup. Uploads can fill the disk down to
 * `keepFree`, and such a disk must still be backed up, so half of that reserve may be borrowed.
 */
export const roomToBorrow = ({ dir, keepFree }: Disk): Room => roomAbove(dir, keepFree / 2);
