import type { DocumentsPolicy } from './policy.ts';

export const UPLOAD_REFUSALS = ['empty', 'too-large', 'no-room', 'cut-short'] as const;
export type UploadRefusal = (typeof UPLOAD_REFUSALS)[number];

export interface UploadLimits {
  policy: DocumentsPolicy;
  /** What is left on the store's disk. */
  freeBytes: () => Promise<number>;
}

export interface UploadBody {
  chunks: AsyncIterable<Uint8Array>;
  /** Unknown for a chunked body. */
  declaredBytes: number | undefined;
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

async function checkRoom({ policy, freeBytes }: UploadLimits, neededBytes: number): Promise<void> {
  if ((await freeBytes()) - neededBytes < policy.keepFree) throw new UploadRefusedError('no-room');
}

/** Refuses what can be refused unread. The chunks it returns throw at any later limit. */
export async function admitUpload(
  body: UploadBody,
  limits: UploadLimits,
): Promise<AsyncIterable<Uint8Array>> {
  const { declaredBytes } = body;
  if (declaredBytes === 0) throw new UploadRefusedError('empty');
  if ((declaredBytes ?? 0) > limits.policy.maxSize) throw new UploadRefusedError('too-large');
  await checkRoom(limits, declaredBytes ?? 1);
  return measured(body, limits);
}

async function* measured(
  { chunks, declaredBytes }: UploadBody,
  limits: UploadLimits,
): AsyncGenerator<Uint8Array> {
  let receivedBytes = 0;
  let checkedBytes = 0;
  for await (const chunk of chunks) {
    receivedBytes += chunk.length;
    if (receivedBytes > limits.policy.maxSize) throw new UploadRefusedError('too-large');
    if (receivedBytes - checkedBytes >= ROOM_CHECK_BYTES) {
      await checkRoom(limits, chunk.length);
      checkedBytes = receivedBytes;
    }
    yield chunk;
  }
  if (receivedBytes < (declaredBytes ?? 0)) throw new UploadRefusedError('cut-short');
  if (receivedBytes === 0) throw new UploadRefusedError('empty');
}
