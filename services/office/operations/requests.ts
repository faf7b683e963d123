import { z } from 'zod';
import type { Principal } from '../../domain/access/principal.ts';
import { clientCode } from '../../domain/directory/clients.ts';
import { narrowToMember } from '../../domain/directory/responsible.ts';
import { createCalendar } from '../../domain/reminders/calendar.ts';
import { reminding, remindNow } from '../../domain/reminders/remind-now.ts';
import { askClients, type Asking } from '../../domain/requests/ask-clients.ts';
import {
  acceptItem,
  cancelRequests,
  returnItem,
  type Verdict,
} from '../../domain/requests/judge-items.ts';
import {
  findRequest,
  listRequests,
  requestRecord,
  type RequestRecord,
} from '../../domain/requests/request-records.ts';
import { itemNames } from '../../domain/requests/request-words.ts';
import { findTemplate } from '../../domain/requests/templates.ts';
import { sendingNote, sendingTitle } from '../../domain/sendings/sending-words.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { operation } from '../operation.ts';
import { invalid, Problem } from '../problems.ts';
import {
  byId,
  calendarDate,
  MAX_LIST_BYTES,
  next,
  pageQuery,
  responsibleFilter,
  uuid,
} from './fields.ts';
import { requireClient, requireClientIds } from './lookups.ts';

const MAX_CLIENTS = 5_000;
const LONGEST_WAIT_MS = 366 * 86_400_000;

const asking = z.strictObject({
  clients: z.array(clientCode).min(1, 'names no client').max(MAX_CLIENTS).describe('Their codes.'),
  due: calendarDate.describe("From today to a year ahead, in the office's zone."),
  template: sendingTitle
    .optional()
    .describe('The name of a saved template. It gives whichever of the next three is left out.'),
  title: sendingTitle.optional(),
  note: sendingNote.nullish(),
  items: itemNames.optional(),
});

const unknownRequest = (id: string): Problem =>
  new Problem('unknown-request', `No request has the id ${id}.`);

async function requireRequest(db: Queries, reader: Principal, id: string): Promise<RequestRecord> {
  const request = await findRequest(db, reader, id);
  if (!request) throw unknownRequest(id);
  return request;
}

function afterVerdict(
  db: Queries,
  reader: Principal,
  id: string,
  verdict: Verdict,
): Promise<RequestRecord> {
  if (verdict.outcome === 'unknown')
    throw new Problem('unknown-request', `No request has an item with the id ${id}.`);
  return requireRequest(db, reader, verdict.requestId);
}

async function wordsOf(
  db: Queries,
  body: z.output<typeof asking>,
): Promise<Pick<Asking, 'title' | 'note' | 'items'>> {
  const template = body.template === undefined ? undefined : await findTemplate(db, body.template);
  if (template === null)
    throw new Problem('unknown-template', `No template is named "${body.template}".`);
  const { title = template?.name, note = template?.note ?? null, items = template?.items } = body;
  if (title === undefined) throw invalid('title', 'title: is required without a template.');
  if (items === undefined) throw invalid('items', 'items: is required without a template.');
  return { title, note, items };
}

export const requestOperations = [
  operation({
    id: 'askClients',
    summary: 'Ask one client or many for a checklist of files by a date',
    method: 'post',
    path: '/requests',
    right: 'request',
    body: asking,
    maxBodyBytes: MAX_LIST_BYTES,
    status: 201,
    answer: z.object({
      round: z
        .guid()
        .nullable()
        .describe('What lists or cancels these requests together. Null if nobody was asked.'),
      asked: z.int(),
      repeated: z
        .int()
        .describe('How many clients had this very request, and were not asked again.'),
    }),
    problems: ['unknown-client', 'unknown-template'],
    async handle({ body, permit }, { database, reminders, office }) {
      const calendar = createCalendar(reminders, office.timeZone);
      const [first, last] = [
        calendar.dateOf(new Date()),
        calendar.dateOf(new Date(Date.now() + LONGEST_WAIT_MS)),
      ];
      if (body.due < first || body.due > last)
        throw invalid('due', `due: expected a date from ${first} to ${last}.`);
      const words = await wordsOf(database, body);
      const clientIds = [...new Set(await requireClientIds(database, permit, body.clients))];
      const { roundId, asked } = await askClients(database, permit, {
        clientIds,
        dueOn: body.due,
        ...words,
      });
      return { round: roundId, asked, repeated: clientIds.length - asked };
    },
  }),

  operation({
    id: 'listRequests',
    summary: 'List requests with their items, newest first, and within a round by client code',
    method: 'get',
    path: '/requests',
    right: 'read',
    query: pageQuery(uuid).extend({
      client: clientCode.optional(),
      round: uuid.optional(),
      responsible: responsibleFilter,
      state: z
        .enum(['owed', 'answered'])
        .optional()
        .describe(
          "Those with an item that the client owes, or with one that waits for staff's verdict.",
        ),
    }),
    status: 200,
    answer: z.object({ requests: z.array(requestRecord), next }),
    problems: ['unknown-client', 'unknown-staff'],
    async handle({ query, permit }, { database }) {
      const clientId = query.client && (await requireClient(database, permit, query.client)).id;
      const reader = await narrowToMember(database, permit, query.responsible);
      const filter = { clientId, roundId: query.round, state: query.state };
      const { items, next } = await listRequests(database, reader, filter, query);
      return { requests: items, next };
    },
  }),

  operation({
    id: 'getRequest',
    summary: 'Get a request',
    method: 'get',
    path: '/requests/{id}',
    right: 'read',
    params: byId,
    status: 200,
    answer: requestRecord,
    problems: ['unknown-request'],
    handle: ({ params: { id }, permit }, { database }) => requireRequest(database, permit, id),
  }),

  operation({
    id: 'remindOfRequest',
    summary: "Remind a client of a request's unanswered items now, whatever the hour",
    method: 'post',
    path: '/requests/{id}/reminder',
    right: 'follow-up',
    params: byId,
    status: 200,
    answer: reminding,
    problems: ['unknown-request'],
    async handle({ params: { id }, permit }, { database }) {
      await requireRequest(database, permit, id);
      const answer = await remindNow(database, permit, id);
      if (!answer) throw unknownRequest(id);
      return answer;
    },
  }),

  operation({
    id: 'cancelRequest',
    summary: "Withdraw a request's unanswered items; nobody is told",
    method: 'post',
    path: '/requests/{id}/cancel',
    right: 'request',
    params: byId,
    status: 200,
    answer: requestRecord,
    problems: ['unknown-request'],
    async handle({ params: { id }, permit }, { database }) {
      await cancelRequests(database, permit, { requestId: id });
      return requireRequest(database, permit, id);
    },
  }),

  operation({
    id: 'cancelRound',
    summary: 'The same, for every request of a round',
    method: 'post',
    path: '/request-rounds/{id}/cancel',
    right: 'request',
    params: byId,
    status: 200,
    answer: z.object({ items: z.int().describe('How many were withdrawn.') }),
    problems: ['unknown-request'],
    async handle({ params: { id }, permit }, { database }) {
      const { items } = await listRequests(database, permit, { roundId: id }, { limit: 1 });
      if (items.length === 0)
        throw new Problem('unknown-request', `No round of requests has the id ${id}.`);
      return { items: await cancelRequests(database, permit, { roundId: id }) };
    },
  }),

  operation({
    id: 'acceptItem',
    summary: 'Accept an item, answered or not; its downloaded files are marked done',
    method: 'post',
    path: '/request-items/{id}/accept',
    right: 'request',
    params: byId,
    status: 200,
    answer: requestRecord,
    problems: ['unknown-request'],
    handle: async ({ params: { id }, permit }, { database }) =>
      afterVerdict(database, permit, id, await acceptItem(database, permit, id)),
  }),

  operation({
    id: 'returnItem',
    summary: 'Ask for an answered item again, and tell the client why',
    method: 'post',
    path: '/request-items/{id}/return',
    right: 'request',
    params: byId,
    body: z.strictObject({ reason: sendingNote.describe("All of the client's accounts read it.") }),
    status: 200,
    answer: requestRecord,
    problems: ['unknown-request', 'not-answered'],
    async handle({ params: { id }, body: { reason }, permit }, { database }) {
      const request = await afterVerdict(
        database,
        permit,
        id,
        await returnItem(database, permit, id, reason),
      );
      const item = request.items.find((each) => each.id === id)!;
      if (item.state === 'returned' && item.reason === reason) return request;
      throw new Problem('not-answered', 'The item has no answer to return.');
    },
  }),
];
