import type { CompletedPart } from '@aws-sdk/client-s3';
import { releaseBuffers } from '../../../platform/release-buffers.ts';
import type { Connection } from './connect.ts';

/** The least that S3 takes, and all the memory that a write holds. 10,000 of them are 48 GiB. */
const PART_BYTES = 5 * 1024 * 1024;
/** Past this a write opens its upload at once, so that a refusal comes before the client's effort. */
const ONE_REQUEST_BYTES = 1024 * 1024;

/**
 * S3 shows an object only once it is whole. A failure never deletes the key, which may hold an
 * earlier good copy: an object whose acknowledgement was lost is a stray, for the sweep.
 */
export async function putObject(
  bucket: Connection,
  id: string,
  body: AsyncIterable<Buffer[]>,
): Promise<void> {
  const object = bucket.objectOf(id);
  const { writeMs } = bucket.deadlines;
  const part = Buffer.allocUnsafeSlow(PART_BYTES);
  const Parts: CompletedPart[] = [];
  let filled = 0;
  let UploadId: string | undefined;

  async function sendPart(): Promise<void> {
    const PartNumber = Parts.length + 1;
    const input = { ...object, UploadId, PartNumber, Body: part.subarray(0, filled) };
    const { ETag } = await bucket.ask((s3, options) => s3.uploadPart(input, options), writeMs);
    Parts.push({ PartNumber, ETag });
    filled = 0;
  }

  try {
    for await (const batch of body) {
      for (const piece of batch) {
        if (UploadId === undefined && filled + piece.length > ONE_REQUEST_BYTES) {
          ({ UploadId } = await bucket.ask((s3, opts) => s3.createMultipartUpload(object, opts)));
        }
        for (let taken = 0; taken < piece.length;) {
          if (filled === PART_BYTES) await sendPart();
          const copied = piece.copy(part, filled, taken);
          filled += copied;
          taken += copied;
        }
      }
      releaseBuffers(batch);
    }
    if (UploadId === undefined) {
      const input = { ...object, Body: part.subarray(0, filled) };
      await bucket.ask((s3, options) => s3.putObject(input, options), writeMs);
    } else {
      await sendPart();
      const input = { ...object, UploadId, MultipartUpload: { Parts } };
      await bucket.ask((s3, options) => s3.completeMultipartUpload(input, options), writeMs);
    }
    releaseBuffers([part]);
  } catch (error) {
    if (UploadId !== undefined) {
      // What cannot be removed now is found by the clean-up, and the first error says more.
      await bucket
        .ask((s3, options) => s3.abortMultipartUpload({ ...object, UploadId }, options))
        .catch(() => {});
    }
    throw error;
  }
}
