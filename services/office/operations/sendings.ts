import { z } from 'zod';
import type { Principal } from '../../domain/access/principal.ts';
import { clientCode } from '../../domain/directory/clients.ts';
import { closeSending, openSending, reopenSending } from '../../domain/sendings/open-sendings.ts';
import { rewordSending } from '../../domain/sendings/reword-sending.ts';
import {
  findSending,
  listSendings,
  sendingRecord,
  type SendingRecord,
} from '../../domain/sendings/sending-records.ts';
import { sendingWords } from '../../domain/sendings/sending-words.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { operation } from '../operation.ts';
import { byCode, byId, next, pageQuery, uuid } from './fields.ts';
import { requireClient, unknownClient, unknownSending } from './lookups.ts';

async function requireSending(db: Queries, reader: Principal, id: string): Promise<SendingRecord> {
  const sending = await findSending(db, reader, id);
  if (!sending) throw unknownSending(id);
  return sending;
}

export const sendingOperations = [
  operation({
    id: 'openSending',
    summary: 'Begin a sending: the files uploaded into it make one notice, when it is closed',
    method: 'post',
    path: '/clients/{code}/sendings',
    right: 'add-documents',
    params: byCode,
    body: sendingWords.default({}),
    status: 201,
    answer: sendingRecord,
    problems: ['unknown-client'],
    async handle({ params: { code }, body, permit }, { database }) {
      const client = await requireClient(database, permit, code);
      const id = await openSending(database, permit, client.id, body);
      if (!id) throw unknownClient(code);
      return requireSending(database, permit, id);
    },
  }),
  operation({
    id: 'closeSending',
    summary: "Tell the client's accounts of a sending's new files; a repeat changes nothing",
    method: 'post',
    path: '/sendings/{id}/close',
    right: 'add-documents',
    params: byId,
    status: 200,
    answer: sendingRecord,
    problems: ['unknown-sending'],
    async handle({ params: { id }, permit }, { database }) {
      await closeSending(database, permit, id);
      return requireSending(database, permit, id);
    },
  }),
  operation({
    id: 'reopenSending',
    summary: 'Open a sending again, so that several late files make one notice',
    method: 'post',
    path: '/sendings/{id}/open',
    right: 'add-documents',
    params: byId,
    status: 200,
    answer: sendingRecord,
    problems: ['unknown-sending'],
    async handle({ params: { id }, permit }, { database }) {
      await reopenSending(database, permit, id);
      return requireSending(database, permit, id);
    },
  }),
  operation({
    id: 'rewordSending',
    summary: "Change a sending's title or note; null removes one, and nobody is told again",
    method: 'post',
    path: '/sendings/{id}/words',
    right: 'send',
    params: byId,
    body: sendingWords,
    status: 200,
    answer: sendingRecord,
    problems: ['unknown-sending'],
    async handle({ params: { id }, body, permit }, { database }) {
      await rewordSending(database, permit, id, body);
      return requireSending(database, permit, id);
    },
  }),
  operation({
    id: 'getSending',
    summary: 'Get a sending',
    method: 'get',
    path: '/sendings/{id}',
    right: 'read',
    params: byId,
    status: 200,
    answer: sendingRecord,
    problems: ['unknown-sending'],
    handle: ({ params: { id }, permit }, { database }) => requireSending(database, permit, id),
  }),
  operation({
    id: 'listSendings',
    summary: 'List sendings, newest first',
    method: 'get',
    path: '/sendings',
    right: 'read',
    query: pageQuery(uuid).extend({ client: clientCode.optional(), batch: uuid.optional() }),
    status: 200,
    answer: z.object({ sendings: z.array(sendingRecord), next }),
    problems: ['unknown-client'],
    async handle({ query, permit }, { database }) {
      const clientId = query.client && (await requireClient(database, permit, query.client)).id;
      const filter = { clientId, batchId: query.batch };
      const { items, next } = await listSendings(database, permit, filter, query);
      return { sendings: items, next };
    },
  }),
];
