/** The most that one `BlobReader.read` may ask for. */
export const MAX_BLOB_READ_BYTES = 1024 * 1024 + 4096;

export const BLOB_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** An id becomes part of a path or a key, so it must be unable to name another. */
export function checkedBlobId(id: string): string {
  if (!BLOB_ID.test(id)) throw new TypeError('A blob id must be a UUID in lower case.');
  return id;
}

export interface BlobReader {
  /**
   * Lends `use` the bytes from `start` up to but not including `end`, or fewer where the blob ends
   * sooner. They are valid only until `use` returns, so that many readers can share little memory.
   */
  read<T>(start: number, end: number, use: (bytes: Buffer) => T): Promise<T>;
  /** Safe to call twice, and while reads are under way. */
  close(): Promise<void>;
}

export interface ListedBlob {
  id: string;
  /** The time since the end of its write. */
  ageMs: number;
}

/** Where encrypted documents lie, by id. Several processes may use one store at once. */
export interface BlobStore {
  /**
   * Stores a blob under a new id: whole and durable, or not at all. The store takes over the
   * buffers and may free them. Throws `StoreFullError` when there is no room.
   */
  put(id: string, body: AsyncIterable<Buffer[]>): Promise<void>;
  /** For a blob that is not there, this or the first read throws `MissingBlobError`. */
  open(id: string): Promise<BlobReader>;
  /** Removing a blob that is not there is no error. */
  remove(id: string): Promise<void>;
  /** Every whole blob, in no order. A young one may be about to get its database row. */
  list(): AsyncIterable<ListedBlob>;
  /**
   * Removes what crashed writes left, and counts them. A write is taken for crashed once it has
   * stored nothing for `idleMs`; if it was alive after all, it fails.
   */
  removeAbandonedWrites(idleMs: number): Promise<number>;
  /** The room that is left, or `Infinity` for a store without a known limit. */
  freeBytes(): Promise<number>;
}

export class MissingBlobError extends Error {
  override name = 'MissingBlobError';
}
