import { z } from 'zod';
import { NUMBER_MEANS } from '../../domain/directory/account-identity.ts';
import { clientCode } from '../../domain/directory/clients.ts';
import { chooseAccounts, chosenAccounts } from '../../domain/documents/chosen-accounts.ts';
import {
  documentRecord,
  findDocumentRecord,
  listDocumentRecords,
  listedDocument,
  type DocumentRecord,
} from '../../domain/documents/document-records.ts';
import { recallDocument } from '../../domain/documents/recall-document.ts';
import { documentReference } from '../../domain/documents/reference.ts';
import { LINK_STATES } from '../../domain/links/link.ts';
import { listLinks } from '../../domain/links/storage/list-links.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { uploadOperation } from './document-upload.ts';
import { byId, next, pageQuery, searchText, uuid } from './fields.ts';
import { requireClient } from './lookups.ts';

const link = z.object({
  id: z.int(),
  account: z.int().nullable().describe(NUMBER_MEANS),
  state: z.enum(LINK_STATES),
  returns: z.int().describe('How many broken downloads made the link free again.'),
  previous: z.int().nullable().describe('The link that this one replaced.'),
  issuedAt: z.date(),
  expiresAt: z.date(),
  sentAt: z.date().nullable().describe('When the server had handed the file over.'),
  revokedAt: z.date().nullable(),
  bundled: z.int().nullable().describe('For a link to a bundle, how many documents it has.'),
  undelivered: z.boolean().describe('Whether Telegram did not accept the message with it.'),
});

function found(document: DocumentRecord | null, id: string): DocumentRecord {
  if (!document) throw new Problem('unknown-document', `No document has the id ${id}.`);
  return document;
}

export const documentOperations = [
  uploadOperation,
  operation({
    id: 'listDocuments',
    summary: 'List documents, newest first, recalled ones too',
    method: 'get',
    path: '/documents',
    right: 'read',
    query: pageQuery(uuid).extend({
      client: clientCode.optional(),
      sending: uuid.optional(),
      reference: documentReference.optional().describe('Exactly as it was given.'),
      search: searchText.describe(
        "Words, each in the document's name, its sending's title, or its client's name or code. Or its whole reference.",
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
        { ...query, clientId, sendingId: query.sending },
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
