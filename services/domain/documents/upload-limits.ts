import { Readable } from 'node:stream';
import { releaseAsConsumed } from '../../platform/release-buffers.ts';
import type { DocumentStore } from '../store/document-store.ts';
import type { DocumentsPolicy } from './policy.ts';

export const UPLOAD_REFUSALS = ['empty', 'too-large', 'no-room', 'cut-short'] as const;
export type UploadRefusal = (typeof UPLOAD_REFUSALS)[number];

export interface UploadLimits {
  policy: Pick<DocumentsPolicy, 'maxSize' | 'keepFree'>;
  /** What is left on the store's disk. */
  freeBytes: () => Promise<number>;
}

export interface UploadBody {
  chunks: AsyncIterable<Uint8Array>;
  /** Unknown for a chunked body. */
  declaredBytes: number | undefined;
  /** For a file that is encrypted on the store's disk already: makes it a document's, unread. */
  storeAs?: (id: string) => ReturnType<DocumentStore['write']>;
}

/** Carries a refusal out through the store, which then removes what it had written. */
export class UploadRefusedError extends Error {
  override name = 'UploadRefusedError';
  readonly refusal: UploadRefusal;

  constructor(refusal: UploadRefusal) {
    super(refusal);
    this.refusal = refusal;
  }
}

/** Uploads share the disk, and some declare no size, so the room is measured again this often. */
const ROOM_CHECK_BYTES = 4 * 1024 * 1024;

/** A request's body, or a file of a form. */
export async function* chunksOf(request: Readable): AsyncGenerator<Uint8Array> {
  try {
    // The socket has to outlive a refusal midway, to carry it.
    yield* releaseAsConsumed<Uint8Array>(request.iterator({ destroyOnReturn: false }));
  } catch {
    throw new UploadRefusedError('cut-short');
  }
}

const hasRoom = async (
  { policy, freeBytes }: UploadLimits,
  neededBytes: number,
): Promise<boolean> => (await freeBytes()) - neededBytes >= policy.keepFree;

export async function refuseUnread(
  declaredBytes: number | undefined,
  limits: UploadLimits,
): Promise<UploadRefusal | undefined> {
  if (declaredBytes === 0) return 'empty';
  if ((declaredBytes ?? 0) > limits.policy.maxSize) return 'too-large';
  return (await hasRoom(limits, declaredBytes ?? 1)) ? undefined : 'no-room';
}

/** Throws once the disk is down to its reserve. By default the first chunk is checked too. */
export async function* whileRoom(
  chunks: AsyncIterable<Uint8Array>,
  limits: UploadLimits,
  uncheckedBytes = ROOM_CHECK_BYTES,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    if ((uncheckedBytes += chunk.length) >= ROOM_CHECK_BYTES) {
      if (!(await hasRoom(limits, chunk.length))) throw new UploadRefusedError('no-room');
      uncheckedBytes = 0;
    }
    yield chunk;
  }
}

/** Refuses what can be refused unread. The chunks it returns throw at any later limit. */
export async function admitUpload(
  body: UploadBody,
  limits: UploadLimits,
): Promise<AsyncIterable<Uint8Array>> {
  const refusal = await refuseUnread(body.declaredBytes, limits);
  if (refusal) throw new UploadRefusedError(refusal);
  return measured(body, limits);
}

async function* measured(
  { chunks, declaredBytes }: UploadBody,
  limits: UploadLimits,
): AsyncGenerator<Uint8Array> {
  let receivedBytes = 0;
  for await (const chunk of whileRoom(chunks, limits, 0)) {
    receivedBytes += chunk.length;
    if (receivedBytes > limits.policy.maxSize) throw new UploadRefusedError('too-large');
    yield chunk;
  }
  if (receivedBytes < (declaredBytes ?? 0)) throw new UploadRefusedError('cut-short');
  if (receivedBytes === 0) throw new UploadRefusedError('empty');
}
