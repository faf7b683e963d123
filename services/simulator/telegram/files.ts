import { randomBytes } from 'node:crypto';
import type { Message } from 'grammy/types';
import { LRUCache } from 'lru-cache';

export const MAX_UPLOAD_BYTES = 50 * 2 ** 20;
export const MAX_DOWNLOAD_BYTES = 20 * 2 ** 20;

export interface StoredFile {
  bytes: Buffer;
  mediaType: string;
  /** What a message that is sent with this file's id carries. */
  content?: Partial<Message>;
}

export const uniqueIdOf = (fileId: string): string => fileId.slice(0, 12);

/** Uploads by `file_id`, in memory. The id of one that has had to make room is stale. */
export class Files {
  readonly #files = new LRUCache<string, StoredFile>({
    max: 10_000,
    maxSize: 3 * MAX_UPLOAD_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length || 1,
  });

  add(file: StoredFile): { file_id: string; file_unique_id: string; file_size: number } {
    const file_id = randomBytes(24).toString('base64url');
    this.#files.set(file_id, file);
    return { file_id, file_unique_id: uniqueIdOf(file_id), file_size: file.bytes.length };
  }

  find(fileId: string): StoredFile | undefined {
    return this.#files.get(fileId);
  }

  forget(fileId: string): boolean {
    return this.#files.delete(fileId);
  }
}
