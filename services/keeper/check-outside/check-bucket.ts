import { randomBytes, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { BucketSettings } from '../../domain/store/bucket/settings.ts';
import { openBucket } from '../../domain/store/open-blobs.ts';
import { OperatorError } from '../../platform/operator-error.ts';

/** Enough to go in parts, which takes rights of its own. */
const SAMPLE_BYTES = 1_100_000;

/** Does once all that the services will do with the bucket. */
export async function checkBucket(settings: BucketSettings): Promise<void> {
  const bucket = await openBucket(settings);
  // First, because some servers make a missing bucket on a write, which would hide a misspelt name.
  await bucket.list()[Symbol.asyncIterator]().next();
  const [id, sample] = [randomUUID(), randomBytes(SAMPLE_BYTES)];
  await bucket.put(id, Readable.from([[Buffer.from(sample)]]));
  const reader = await bucket.open(id);
  try {
    if (!(await reader.read(100, 200, (bytes) => bytes.equals(sample.subarray(100, 200))))) {
      throw new OperatorError('The bucket did not give back the range that was written to it.');
    }
  } finally {
    await reader.close();
    await bucket.remove(id);
  }
  await bucket.removeAbandonedWrites(Infinity);
}
