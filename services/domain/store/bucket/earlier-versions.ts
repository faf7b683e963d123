import type { BlobReader } from '../blob-store.ts';
import type { Connection } from './connect.ts';
import { isFault } from './faults.ts';
import { openObjectReader } from './object-reader.ts';

/** Talon writes an object once, so it has few. */
const MAX_VERSIONS = 20;

/** Opens each overwritten or deleted version that the bucket keeps of a blob, newest first. */
export async function earlierVersions(
  bucket: Connection,
  id: string,
): Promise<(() => BlobReader)[]> {
  const object = bucket.objectOf(id);
  const input = { Bucket: object.Bucket, Prefix: object.Key, MaxKeys: MAX_VERSIONS };
  try {
    const { Versions = [] } = await bucket.ask((s3, opts) => s3.listObjectVersions(input, opts));
    return Versions.filter(({ Key, IsLatest }) => Key === object.Key && !IsLatest).map(
      ({ VersionId }) =>
        () =>
          openObjectReader({ ...bucket, objectOf: () => ({ ...object, VersionId }) }, id),
    );
  } catch (error) {
    if (isFault(error, 'NotImplemented')) return [];
    throw error;
  }
}
