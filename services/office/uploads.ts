// Staff's resumable uploads. One that names a client and a file becomes a document when it is whole.
// One with the metadata `hold` waits for any call that takes a file, and stands in for its body.
import type { Context } from 'koa';
import { z } from 'zod';
import type { AddingPermit, Principal } from '../domain/access/principal.ts';
import { clientCode, findClientCode } from '../domain/directory/clients.ts';
import { documentName } from '../domain/documents/document-name.ts';
import { DocumentRefusedError } from '../domain/documents/document-refusal.ts';
import {
  chunksOf,
  refuseUnread,
  UploadRefusedError,
  type UploadBody,
  type UploadRefusal,
} from '../domain/documents/upload-limits.ts';
import { keepingOpen } from '../domain/sendings/join-sending.ts';
import { createFileBlobs } from '../domain/store/disk/file-blobs.ts';
import { bodyOfUpload, markTaken } from '../domain/uploads/take-upload.ts';
import { UploadGoneError, type Upload } from '../domain/uploads/upload-row.ts';
import { UPLOAD_ABANDONED_AFTER_MS } from '../domain/uploads/uploads.ts';
import { serveTus, type TusMetadata, type TusStore } from '../platform/http/tus.ts';
import type { OfficeParts } from './operation.ts';
import {
  ADDRESSING,
  requireAddressing,
  uploadOperation,
  uploadProblem,
} from './operations/document-upload.ts';
import { uuid } from './operations/fields.ts';
import { requireClient } from './operations/lookups.ts';
import { invalid, Problem, PROBLEMS } from './problems.ts';
import { parse } from './read-call.ts';
import { problemOfRefusal } from './refusal-problems.ts';

/** On a call that takes a file, the id of a held upload. */
export const UPLOAD_HEADER = 'Talon-Upload';
/** On the answers about a whole upload, the document that it has become. */
export const DOCUMENT_HEADER = 'Talon-Document';

const asDocument = z.object({ client: clientCode, filename: documentName, ...ADDRESSING });
const asHeld = z.object({ client: clientCode.optional(), sending: uuid.optional() });

const isHeld = (metadata: TusMetadata): boolean => Object.hasOwn(metadata, 'hold');

const unknownUpload = (): Problem =>
  new Problem(
    'unknown-upload',
    'There is no such upload, or it is not whole. Upload the file again.',
  );

function bodyOfWhole({ uploads, folder }: OfficeParts, upload: Upload): UploadBody {
  return bodyOfUpload(uploads, upload, folder);
}

/** Makes a call with its held upload as the file, if it names one. The upload outlives a refusal. */
export async function withHeldUpload<T>(
  ctx: Context,
  parts: OfficeParts,
  { actor }: Principal,
  call: (file: UploadBody | undefined) => Promise<T>,
  isTaken: (result: T) => boolean = () => true,
): Promise<T> {
  const id = ctx.get(UPLOAD_HEADER);
  if (id === '') return call(undefined);
  const upload = z.regexes.guid.test(id) && (await parts.uploads.find(actor, id));
  if (!upload || !upload.isWhole || !isHeld(upload.metadata)) throw unknownUpload();
  const result = await call(bodyOfWhole(parts, upload));
  if (isTaken(result)) await parts.uploads.remove(id);
  return result;
}

/** Safe to repeat: the same name and bytes make no second document. */
async function makeDocument(
  parts: OfficeParts,
  permit: AddingPermit,
  upload: Upload,
): Promise<string> {
  const { filename, ...query } = asDocument.omit({ client: true }).parse(upload.metadata);
  try {
    // By its id, since the code may have passed to another client during the upload.
    const code = await findClientCode(parts.database, permit, upload.clientId!);
    if (code === null) throw new DocumentRefusedError('unknown-client');
    const file = bodyOfWhole(parts, upload);
    const call = {
      params: { code },
      query: { name: filename, ...query },
      body: undefined,
      file,
      permit,
    };
    const { id } = (await uploadOperation.handle(call, parts)) as { id: string };
    await markTaken(parts.database, parts.uploads, upload.id, id);
    await createFileBlobs(parts.uploads.dir).remove(upload.fileId);
    return id;
  } catch (error) {
    const refusal = problemOfRefusal(error);
    if (!refusal || PROBLEMS[refusal.kind].status >= 500) throw error;
    await parts.uploads.remove(upload.id);
    // A tus client takes 404 and 409 as reasons to send everything again.
    throw new Problem('upload-refused', refusal.message);
  }
}

function staffStore(ctx: Context, parts: OfficeParts, permit: AddingPermit): TusStore<Upload> {
  const { database, uploads, limits } = parts;
  const refuse = (refusal: UploadRefusal): never => {
    parts.metrics.uploads.inc({ outcome: refusal });
    throw uploadProblem(refusal, limits.policy);
  };

  /** A whole upload is never shown as whole before it is a document, even after a crash between the two. */
  async function settle(upload: Upload): Promise<void> {
    if (upload.isWhole && !isHeld(upload.metadata)) {
      ctx.set(DOCUMENT_HEADER, upload.documentId ?? (await makeDocument(parts, permit, upload)));
    }
  }

  async function piecesFor({
    clientId,
    metadata: { sending },
  }: Upload): Promise<AsyncIterable<Uint8Array>> {
    const body = { chunks: chunksOf(ctx.req), declaredBytes: undefined };
    if (!clientId || !sending) return body.chunks;
    return (await keepingOpen(database, permit, { id: sending, clientId }, body)).chunks;
  }

  return {
    owner: permit.actor,
    maxBytes: limits.policy.maxSize,
    expiresAfterMs: UPLOAD_ABANDONED_AFTER_MS,
    async create(id, sizeBytes, metadata) {
      if (JSON.stringify(metadata).includes('\\u0000'))
        throw invalid('metadata', 'The metadata holds a NUL character.');
      const { client } = parse(isHeld(metadata) ? asHeld : asDocument, metadata, 'invalid-request');
      requireAddressing(permit, metadata);
      const clientId =
        client === undefined ? null : (await requireClient(database, permit, client)).id;
      const refusal = await refuseUnread(sizeBytes, parts.partLimits);
      if (refusal) refuse(refusal);
      await uploads.create(database, { id, owner: permit.actor, clientId, metadata, sizeBytes });
    },
    find: (id) => uploads.find(permit.actor, id),
    settle,
    async append(upload) {
      if (upload.isWhole) return upload.receivedBytes;
      const grown = await uploads
        .append(upload, await piecesFor(upload), { limits: parts.partLimits })
        .catch((error: unknown) => {
          if (error instanceof UploadRefusedError) refuse(error.refusal);
          throw error instanceof UploadGoneError ? unknownUpload() : error;
        });
      await settle(grown);
      return grown.receivedBytes;
    },
    remove: async (id) => void (await uploads.remove(id)),
  };
}

export const serveUploads = (
  ctx: Context,
  path: string,
  parts: OfficeParts,
  permit: AddingPermit,
): Promise<void> => serveTus(ctx, path, staffStore(ctx, parts, permit));
