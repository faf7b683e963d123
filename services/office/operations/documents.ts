import { z } from 'zod';
import { clientCode } from '../../domain/directory/clients.ts';
import { addDocument, NotReplaceableError } from '../../domain/documents/add-document.ts';
import { documentName } from '../../domain/documents/document-name.ts';
import {
  documentRecord,
  findDocumentRecord,
  listDocumentRecords,
  listedDocument,
  type DocumentRecord,
} from '../../domain/documents/document-records.ts';
import type { DocumentsPolicy } from '../../domain/documents/policy.ts';
import { recallDocument } from '../../domain/documents/recall-document.ts';
import type { UploadRefusal } from '../../domain/documents/upload-limits.ts';
import { LINK_STATES } from '../../domain/links/link.ts';
import { listLinks } from '../../domain/links/list-links.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { requireClient } from './clients.ts';
import { byCode, byId, next, pageQuery, searchText, uuid } from './fields.ts';

const link = z.object({
  id: z.int(),
  account: z.int().nullable().describe('The Telegram user id.'),
  state: z.enum(LINK_STATES),
  returns: z.int().describe('How many broken downloads made the link free again.'),
  previous: z.int().nullable().describe('The link that this one replaced.'),
  issuedAt: z.date(),
  expiresAt: z.date(),
  sentAt: z.date().nullable().describe('When the server had handed over every byte.'),
  revokedAt: z.date().nullable(),
});

function found(document: DocumentRecord | null, id: string): DocumentRecord {
  if (!document) throw new Problem('unknown-document', `No document has the id ${id}.`);
  return document;
}

export function uploadProblem(
  refusal: UploadRefusal,
  { maxSize, keepFree }: DocumentsPolicy,
): Problem {
  const bytes = (count: number): string => `${count.toLocaleString('en')} bytes`;
  switch (refusal) {
    case 'empty':
      return new Problem('empty-file', 'The file is empty, so nothing was stored.');
    case 'cut-short':
      return new Problem('cut-short', 'The upload ended early, so nothing was stored.');
    case 'too-large':
      return new Problem(
        'too-large',
        `The file is over the limit of ${bytes(maxSize)} (maxSize in documents.yaml), ` +
          'so nothing was stored.',
      );
    case 'no-room':
      return new Problem(
        'no-room',
        `The disk has no room for the file while keeping ${bytes(keepFree)} free ` +
          '(keepFree in documents.yaml), so nothing was stored. Free some space and try again.',
      );
  }
}

function refuseReplacement(error: unknown): never {
  if (!(error instanceof NotReplaceableError)) throw error;
  throw new Problem(
    'not-replaceable',
    'This client has no such document, or it has been replaced already. Nothing was stored.',
  );
}

export const documentOperations = [
  operation({
    id: 'addDocument',
    summary: "Store the body as a client's document, and tell the client's accounts",
    method: 'post',
    path: '/clients/{code}/documents',
    leastRole: 'sender',
    params: byCode,
    query: z.strictObject({
      name: documentName,
      replaces: uuid
        .optional()
        .describe("The client's document that this one corrects. It is recalled."),
    }),
    takesFile: true,
    status: 201,
    answer: documentRecord,
    problems: [
      'unknown-client',
      'not-replaceable',
      'empty-file',
      'cut-short',
      'too-large',
      'no-room',
    ],
    async handle({ params, query, file, acting }, parts) {
      const client = await requireClient(parts.database, params.code);
      const addition = await addDocument(parts, { client, ...query, body: file }, acting).catch(
        refuseReplacement,
      );
      parts.metrics.uploads.inc({ outcome: addition.outcome });
      if (addition.outcome !== 'added') throw uploadProblem(addition.outcome, parts.limits.policy);
      parts.metrics.uploadedBytes.inc(addition.document.size);
      return addition.document;
    },
  }),
  operation({
    id: 'listDocuments',
    summary: 'List documents, newest first, recalled ones too',
    method: 'get',
    path: '/documents',
    leastRole: 'viewer',
    query: pageQuery(uuid).extend({
      client: clientCode.optional(),
      search: searchText.describe(
        "Words, each in the document's name or its client's name or code.",
      ),
    }),
    status: 200,
    answer: z.object({ documents: z.array(listedDocument), next }),
    problems: ['unknown-client'],
    async handle({ query }, { database }) {
      const clientId = query.client && (await requireClient(database, query.client)).id;
      const { items, next } = await listDocumentRecords(database, { ...query, clientId }, query);
      return { documents: items, next };
    },
  }),
  operation({
    id: 'getDocument',
    summary: 'Get a document',
    method: 'get',
    path: '/documents/{id}',
    leastRole: 'viewer',
    params: byId,
    status: 200,
    answer: documentRecord,
    problems: ['unknown-document'],
    handle: async ({ params: { id } }, { database }) =>
      found(await findDocumentRecord(database, id), id),
  }),
  operation({
    id: 'listLinks',
    summary: "List a document's links, oldest first",
    method: 'get',
    path: '/documents/{id}/links',
    leastRole: 'viewer',
    params: byId,
    status: 200,
    answer: z.object({ links: z.array(link) }),
    problems: ['unknown-document'],
    async handle({ params: { id } }, { database }) {
      found(await findDocumentRecord(database, id), id);
      return { links: await listLinks(database, id) };
    },
  }),
  operation({
    id: 'recallDocument',
    summary: 'Take a document back and revoke its links; a second recall changes nothing',
    method: 'post',
    path: '/documents/{id}/recall',
    leastRole: 'sender',
    params: byId,
    status: 200,
    answer: documentRecord,
    problems: ['unknown-document'],
    handle: async ({ params: { id }, acting }, { database }) =>
      found(await recallDocument(database, id, acting), id),
  }),
];
