import type { MultipartUpload } from '@aws-sdk/client-s3';
import { BLOB_ID, type BlobStore, type ListedBlob } from '../blob-store.ts';
import { connectBucket, type Connection, type Deadlines } from './connect.ts';
import { earlierVersions } from './earlier-versions.ts';
import { isFault } from './faults.ts';
import { openObjectReader } from './object-reader.ts';
import { putObject } from './put-object.ts';
import type { BucketSettings } from './settings.ts';

const DEADLINES: Deadlines = { answerMs: 30_000, writeMs: 120_000 };

export interface BucketBlobs extends BlobStore {
  list(): AsyncIterable<ListedBlob & { storedBytes: number }>;
  /** For each old version that the bucket keeps of a blob, a store that reads that version. */
  earlierVersions(id: string): Promise<BlobStore[]>;
}

const ageOf = (time: Date | undefined): number => Math.max(0, Date.now() - +(time ?? Date.now()));

async function* openUploads(bucket: Connection): AsyncGenerator<MultipartUpload> {
  for (let from = {}; ;) {
    const input = { Bucket: bucket.name, Prefix: bucket.prefix, ...from };
    const page = await bucket.ask((s3, options) => s3.listMultipartUploads(input, options));
    yield* page.Uploads ?? [];
    if (!page.IsTruncated) return;
    from = { KeyMarker: page.NextKeyMarker, UploadIdMarker: page.NextUploadIdMarker };
  }
}

/** The time since its newest part or, without parts, since its start. */
async function idleMsOf(bucket: Connection, upload: MultipartUpload): Promise<number> {
  const { Key, UploadId, Initiated } = upload;
  const ages = Initiated ? [ageOf(Initiated)] : [];
  for (let PartNumberMarker: string | undefined; ;) {
    const input = { Bucket: bucket.name, Key, UploadId, PartNumberMarker };
    const page = await bucket.ask((s3, options) => s3.listParts(input, options));
    ages.push(...(page.Parts ?? []).map(({ LastModified }) => ageOf(LastModified)));
    if (!page.IsTruncated) return ages.length > 0 ? Math.min(...ages) : 0;
    PartNumberMarker = page.NextPartNumberMarker;
  }
}

/** Blobs as objects at `<prefix><id>`. Whatever else the bucket holds is left alone. */
export function createBucketBlobs(
  settings: BucketSettings,
  deadlines: Deadlines = DEADLINES,
): BucketBlobs {
  const bucket = connectBucket(settings, deadlines);
  const idOf = (key = ''): string | undefined => BLOB_ID.exec(key.slice(bucket.prefix.length))?.[0];

  const blobs: BucketBlobs = {
    put: (id, body) => putObject(bucket, id, body),

    open: (id) => Promise.resolve(openObjectReader(bucket, id)),

    async remove(id) {
      const object = bucket.objectOf(id);
      await bucket.ask((s3, options) => s3.deleteObject(object, options));
    },

    async *list() {
      for (let ContinuationToken: string | undefined; ;) {
        const input = { Bucket: bucket.name, Prefix: bucket.prefix, ContinuationToken };
        const page = await bucket.ask((s3, options) => s3.listObjectsV2(input, options));
        for (const { Key, LastModified, Size = 0 } of page.Contents ?? []) {
          const id = idOf(Key);
          if (id) yield { id, ageMs: ageOf(LastModified), storedBytes: Size };
        }
        ContinuationToken = page.NextContinuationToken;
        if (!page.IsTruncated) return;
      }
    },

    async removeAbandonedWrites(idleMs) {
      let removed = 0;
      for await (const upload of openUploads(bucket)) {
        const id = idOf(upload.Key);
        try {
          if (!id || (await idleMsOf(bucket, upload)) < idleMs) continue;
          const input = { ...bucket.objectOf(id), UploadId: upload.UploadId };
          await bucket.ask((s3, options) => s3.abortMultipartUpload(input, options));
          removed += 1;
        } catch (error) {
          // It has ended since it was listed.
          if (!isFault(error, 'NoSuchUpload')) throw error;
        }
      }
      return removed;
    },

    freeBytes: () => Promise.resolve(Infinity),

    earlierVersions: async (id) =>
      (await earlierVersions(bucket, id)).map((open) => ({
        ...blobs,
        open: () => Promise.resolve(open()),
      })),
  };
  return blobs;
}
