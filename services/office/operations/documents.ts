import { z } from 'zod';
import { clientCode } from '../../domain/directory/clients.ts';
import { addDocument } from '../../domain/documents/add-document.ts';
import {
  chooseAccounts,
  chosenAccounts,
  findChosenIds,
} from '../../domain/documents/chosen-accounts.ts';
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
import { isSignature } from '../../domain/documents/signatures.ts';
import type { UploadRefusal } from '../../domain/documents/upload-limits.ts';
import { LINK_STATES } from '../../domain/links/link.ts';
import { listLinks } from '../../domain/links/list-links.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byCode, byId, next, pageQuery, searchText, uuid } from './fields.ts';
import { requireClient } from './lookups.ts';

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

/** `accounts=1,2` or `accounts=1&accounts=2`. */
const accountsInQuery = z
  .union([z.string(), z.array(z.string())])
  .transform((given) =>
    [given]
      .flat()
      .flatMap((text) => text.split(','))
      .map(Number),
  )
  .pipe(chosenAccounts)
  .optional()
  .describe(
    "Telegram user ids with commas between: the client's accounts that it is for. By default " +
      'it is for all or, as a correction, for those of the document that it replaces.',
  );

const uploadedDocument = documentRecord.extend({
  repeated: z
    .boolean()
    .describe(
      'The client had this name with these bytes. This is that document, and nobody was told.',
    ),
  namesake: z
    .guid()
    .nullable()
    .describe("The client's newest document that keeps other bytes under this name."),
});
export type UploadedDocument = z.output<typeof uploadedDocument>;

export const documentOperations = [
  operation({
    id: 'addDocument',
    summary: "Store the body as a client's document, and tell the client's accounts",
    method: 'post',
    path: '/clients/{code}/documents',
    right: 'send',
    params: byCode,
    query: z.strictObject({
      name: documentName,
      replaces: uuid
        .optional()
        .describe("The client's document that this one corrects. It is recalled."),
      signs: uuid
        .optional()
        .describe(
          "The client's document that this detached signature signs. By default its name tells.",
        ),
      changed: z
        .enum(['hold', 'add'])
        .optional()
        .describe(
          'For a name that the client already has with other content: refuse the file, or by ' +
            'default send it beside that document.',
        ),
      accounts: accountsInQuery,
    }),
    takesFile: true,
    status: 201,
    answer: uploadedDocument,
    problems: [
      'unknown-client',
      'unknown-account',
      'not-replaceable',
      'not-signable',
      'name-taken',
      'other-accounts',
      'signature-accounts',
      'empty-file',
      'cut-short',
      'too-large',
      'no-room',
    ],
    async handle({ params, query, file, permit }, parts) {
      const client = await requireClient(parts.database, permit, params.code);
      if (query.signs && !isSignature(query.name)) {
        throw new Problem('invalid-request', 'signs: the name must end in .sig, .p7s or .sgn.');
      }
      const chosenIds =
        query.accounts && (await findChosenIds(parts.database, permit, client.id, query.accounts));
      const addition = await addDocument(parts, permit, {
        client,
        ...query,
        chosenIds,
        body: file,
      });
      parts.metrics.uploads.inc({ outcome: addition.outcome });
      if (!('document' in addition)) throw uploadProblem(addition.outcome, parts.limits.policy);
      const { outcome, document, namesakeId } = addition;
      if (outcome === 'added') parts.metrics.uploadedBytes.inc(document.size);
      return { ...document, repeated: outcome === 'repeated', namesake: namesakeId };
    },
  }),
  operation({
    id: 'listDocuments',
    summary: 'List documents, newest first, recalled ones too',
    method: 'get',
    path: '/documents',
    right: 'read',
    query: pageQuery(uuid).extend({
      client: clientCode.optional(),
      search: searchText.describe(
        "Words, each in the document's name or its client's name or code.",
      ),
    }),
    status: 200,
    answer: z.object({ documents: z.array(listedDocument), next }),
    problems: ['unknown-client'],
    async handle({ query, permit }, { database }) {
      const clientId = query.client && (await requireClient(database, permit, query.client)).id;
      const { items, next } = await listDocumentRecords(
        database,
        permit,
        { ...query, clientId },
        query,
      );
      return { documents: items, next };
    },
  }),
  operation({
    id: 'getDocument',
    summary: 'Get a document',
    method: 'get',
    path: '/documents/{id}',
    right: 'read',
    params: byId,
    status: 200,
    answer: documentRecord,
    problems: ['unknown-document'],
    handle: async ({ params: { id }, permit }, { database }) =>
      found(await findDocumentRecord(database, permit, id), id),
  }),
  operation({
    id: 'listLinks',
    summary: "List a document's links, oldest first",
    method: 'get',
    path: '/documents/{id}/links',
    right: 'read',
    params: byId,
    status: 200,
    answer: z.object({ links: z.array(link) }),
    problems: ['unknown-document'],
    async handle({ params: { id }, permit }, { database }) {
      found(await findDocumentRecord(database, permit, id), id);
      return { links: await listLinks(database, permit, id) };
    },
  }),
  operation({
    id: 'chooseAccounts',
    summary: "Choose which of the client's accounts a document is for; the others lose their links",
    method: 'post',
    path: '/documents/{id}/accounts',
    right: 'send',
    params: byId,
    body: z.strictObject({ accounts: chosenAccounts.nullable().describe('Null is all of them.') }),
    status: 200,
    answer: documentRecord,
    problems: ['unknown-document', 'unknown-account', 'signature-accounts'],
    async handle({ params: { id }, body, permit }, { database }) {
      const isKnown = await chooseAccounts(database, permit, id, body.accounts);
      return found(isKnown ? await findDocumentRecord(database, permit, id) : null, id);
    },
  }),
  operation({
    id: 'recallDocument',
    summary: 'Take a document and its signatures back; a second recall changes nothing',
    method: 'post',
    path: '/documents/{id}/recall',
    right: 'send',
    params: byId,
    status: 200,
    answer: documentRecord,
    problems: ['unknown-document'],
    handle: async ({ params: { id }, permit }, { database }) =>
      found(await recallDocument(database, permit, id), id),
  }),
];
