import { MissingBlobError, type BlobStore } from './blob-store.ts';
import type { BucketBlobs } from './bucket/bucket-blobs.ts';
import type { BucketSettings } from './bucket/settings.ts';
import { createFileBlobs } from './disk/file-blobs.ts';

export interface StoreSettings {
  documentsDir: string;
  bucket?: BucketSettings;
}

/** The only way to the AWS SDK, so that an appliance without a bucket never loads it. */
export async function openBucket(settings: BucketSettings): Promise<BucketBlobs> {
  const { createBucketBlobs } = await import('./bucket/bucket-blobs.ts');
  return createBucketBlobs(settings);
}

/**
 * Writes go to the bucket, and reads try the folder first. A move copies before it removes, and an
 * open file outlives its name, so in this order no read can miss a blob that is being moved.
 */
function folderBeforeBucket(folder: BlobStore, bucket: BlobStore): BlobStore {
  return {
    async put(id, body) {
      await bucket.put(id, body);
      // The canary is written again under its old id.
      await folder.remove(id);
    },
    open: (id) =>
      folder.open(id).catch((error: unknown) => {
        if (error instanceof MissingBlobError) return bucket.open(id);
        throw error;
      }),
    async remove(id) {
      await folder.remove(id);
      await bucket.remove(id);
    },
    async *list() {
      const unmoved = new Set<string>();
      for await (const blob of folder.list()) {
        unmoved.add(blob.id);
        yield blob;
      }
      for await (const blob of bucket.list()) if (!unmoved.has(blob.id)) yield blob;
    },
    removeAbandonedWrites: async (idleMs) =>
      (await folder.removeAbandonedWrites(idleMs)) + (await bucket.removeAbandonedWrites(idleMs)),
    freeBytes: () => bucket.freeBytes(),
  };
}

/** The store that the settings name. Every service gets its own from here. */
export async function openBlobs({ documentsDir, bucket }: StoreSettings): Promise<BlobStore> {
  const folder = createFileBlobs(documentsDir);
  return bucket ? folderBeforeBucket(folder, await openBucket(bucket)) : folder;
}
