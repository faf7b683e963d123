import { Readable } from 'node:stream';
import { z } from 'zod';
import type { Principal } from '../../domain/access/principal.ts';
import { clientCode } from '../../domain/directory/clients.ts';
import { narrowToMember } from '../../domain/directory/responsible.ts';
import { portableName } from '../../domain/documents/archive-name.ts';
import {
  findIncoming,
  incomingRecord,
  listIncoming,
  type IncomingFilter,
  type IncomingRecord,
} from '../../domain/incoming/incoming-records.ts';
import { openIncoming, zipIncoming } from '../../domain/incoming/open-incoming.ts';
import { SCAN_WORDING } from '../../domain/incoming/scan-wording.ts';
import {
  deleteIncoming,
  markDone,
  releaseIncoming,
} from '../../domain/incoming/settle-incoming.ts';
import { DamagedDocumentError } from '../../domain/store/document-store.ts';
import { documentBytes } from '../../domain/store/read-through.ts';
import { attachment } from '../attachment.ts';
import { operation, type OfficeParts } from '../operation.ts';
import { Problem } from '../problems.ts';
import {
  byId,
  MAX_PAGE_ITEMS,
  next,
  pageQuery,
  responsibleFilter,
  serialNumber,
  uuid,
} from './fields.ts';
import { requireClient } from './lookups.ts';

const selection = z.strictObject({
  client: clientCode.optional(),
  request: uuid.optional().describe('Only the answers to this request.'),
  responsible: responsibleFilter,
  state: z.enum(['new', 'done']).optional().describe('`new` is what is not marked done.'),
});

const fileIds = z.strictObject({ ids: z.array(uuid).min(1).max(MAX_PAGE_ITEMS) });
const changed = z.object({ files: z.int().describe('How many changed.') });

const unknownFile = (id: string): Problem =>
  new Problem('unknown-file', `No incoming file has the id ${id}. It may have been taken back.`);

async function select<Reader extends Principal>(
  { database }: OfficeParts,
  permit: Reader,
  { client, request, responsible, state }: z.output<typeof selection>,
): Promise<[Reader, IncomingFilter]> {
  const clientId = client && (await requireClient(database, permit, client)).id;
  const { clientIds } = await narrowToMember(database, permit, responsible);
  return [
    { ...permit, clientIds },
    { clientId, requestId: request, state },
  ];
}

async function requireFile(
  parts: OfficeParts,
  reader: Principal,
  id: string,
): Promise<IncomingRecord> {
  const record = await findIncoming(parts, reader, id);
  if (!record) throw unknownFile(id);
  return record;
}

/** A file that cannot be read, or a caller who has just lost the right, is refused before the answer begins. */
async function begun(bytes: AsyncIterableIterator<Uint8Array>): Promise<Readable> {
  const first = await bytes.next().catch((error: unknown) => {
    throw error instanceof DamagedDocumentError
      ? new Problem('damaged-file', error.message)
      : error;
  });
  const stream = Readable.from(bytes, { objectMode: false });
  stream.unshift(first.value);
  return stream;
}

export const incomingOperations = [
  operation({
    id: 'listIncoming',
    summary: 'List the files that clients have sent, newest first',
    method: 'get',
    path: '/incoming',
    right: 'read',
    query: pageQuery(serialNumber).extend({
      ...selection.shape,
      order: z.enum(['newest', 'oldest']).default('newest'),
    }),
    status: 200,
    answer: z.object({ files: z.array(incomingRecord), next }),
    problems: ['unknown-client', 'unknown-staff'],
    async handle({ query, permit }, parts) {
      const [reader, filter] = await select(parts, permit, query);
      const { items, next } = await listIncoming(
        parts,
        reader,
        { ...filter, order: query.order },
        query,
      );
      return { files: items, next };
    },
  }),

  operation({
    id: 'getIncoming',
    summary: "Get the facts of a client's file",
    method: 'get',
    path: '/incoming/{id}',
    right: 'read',
    params: byId,
    status: 200,
    answer: incomingRecord,
    problems: ['unknown-file'],
    handle: ({ params: { id }, permit }, parts) => requireFile(parts, permit, id),
  }),

  operation({
    id: 'downloadIncoming',
    summary:
      "Download a client's file; it is journalled, and the client can no longer take the file back",
    method: 'get',
    path: '/incoming/{id}/content',
    right: 'receive',
    params: byId,
    status: 200,
    answer: attachment,
    answersFile: 'application/octet-stream',
    problems: ['unknown-file', 'file-held', 'damaged-file'],
    async handle({ params: { id }, permit }, parts) {
      const file = await openIncoming(parts, permit, id);
      if (file.outcome === 'unknown') throw unknownFile(id);
      const { name, size, scan } = file.record;
      if (file.outcome === 'held')
        throw new Problem('file-held', `${SCAN_WORDING.en[scan]}, so the file is held.`);
      return {
        name: portableName(name),
        sizeBytes: size,
        body: await begun(documentBytes(parts.store, file.stored)),
      };
    },
  }),

  operation({
    id: 'zipIncoming',
    summary: "Download clients' files as a ZIP archive, without those that the scanner holds",
    method: 'post',
    path: '/incoming/archive',
    right: 'receive',
    query: selection,
    status: 200,
    answer: attachment,
    answersFile: 'application/zip',
    problems: ['unknown-client', 'unknown-staff'],
    async handle({ query, permit }, parts) {
      const name = portableName(`${query.client ?? 'incoming'}.zip`);
      const zip = zipIncoming(parts, ...(await select(parts, permit, query)));
      return { name, body: await begun(zip.iterator()) };
    },
  }),

  operation({
    id: 'markIncomingDone',
    summary: 'Mark files as dealt with; ids that name no such file are passed over',
    method: 'post',
    path: '/incoming/done',
    right: 'receive',
    body: fileIds,
    status: 200,
    answer: changed,
    handle: async ({ body, permit }, { database }) => ({
      files: await markDone(database, permit, body.ids, true),
    }),
  }),

  operation({
    id: 'markIncomingNew',
    summary: 'Take that mark off again',
    method: 'post',
    path: '/incoming/undone',
    right: 'receive',
    body: fileIds,
    status: 200,
    answer: changed,
    handle: async ({ body, permit }, { database }) => ({
      files: await markDone(database, permit, body.ids, false),
    }),
  }),

  operation({
    id: 'releaseIncoming',
    summary:
      'Let staff download a file in which the scanner found something, or that it could not scan',
    method: 'post',
    path: '/incoming/{id}/release',
    right: 'overrule-scanner',
    params: byId,
    status: 200,
    answer: incomingRecord,
    problems: ['unknown-file'],
    async handle({ params: { id }, permit }, parts) {
      await releaseIncoming(parts.database, permit, id);
      return requireFile(parts, permit, id);
    },
  }),

  operation({
    id: 'deleteIncoming',
    summary: "Delete a client's file for good",
    method: 'delete',
    path: '/incoming/{id}',
    right: 'receive',
    params: byId,
    status: 204,
    problems: ['unknown-file'],
    async handle({ params: { id }, permit }, { database }) {
      if (!(await deleteIncoming(database, permit, id))) throw unknownFile(id);
    },
  }),
];
