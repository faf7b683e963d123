import { z } from 'zod';
import type { Principal } from '../../domain/access/principal.ts';
import type { BoardFilter } from '../../domain/board/board-filter.ts';
import { boardRow, readBoard } from '../../domain/board/read-board.ts';
import { progress, readProgress } from '../../domain/board/read-progress.ts';
import { readSendingBoard, sendingRow } from '../../domain/board/read-sending-board.ts';
import { stageFilter } from '../../domain/board/stages.ts';
import { findBatch } from '../../domain/batches/batch-records.ts';
import { clientCode } from '../../domain/directory/clients.ts';
import { narrowToMember } from '../../domain/directory/responsible.ts';
import { call, isWorthChasing, needsCall, readCallList } from '../../domain/reminders/call-list.ts';
import { callNote, withLastCalls } from '../../domain/reminders/call-notes.ts';
import { findSending } from '../../domain/sendings/sending-records.ts';
import { operation, type OfficeParts } from '../operation.ts';
import { invalid, Problem, type ProblemKind } from '../problems.ts';
import { calendarDate, next, pageQuery, responsibleFilter, searchText, uuid } from './fields.ts';
import { requireClient, unknownSending } from './lookups.ts';

const date = calendarDate.optional();

const selection = z.strictObject({
  client: clientCode.optional(),
  batch: uuid.optional(),
  sending: uuid.optional(),
  responsible: responsibleFilter,
  from: date.describe("Added on this date or later, in the office's zone."),
  to: date.describe("Added on this date or earlier, in the office's zone."),
});

const listing = pageQuery(uuid).extend({
  ...selection.shape,
  stage: stageFilter
    .optional()
    .describe(
      '`outstanding` is every stage before `paper`. `behind` is what is outstanding and neither ' +
        'put off nor given up. `stuck` is what the call list counts.',
    ),
});

const lastCall = callNote.nullable().describe('The latest call to the client that staff noted.');
const UNKNOWN: ProblemKind[] = [
  'unknown-client',
  'unknown-batch',
  'unknown-sending',
  'unknown-staff',
];

/** An empty board reads as "all is delivered", so a filter that names nothing is refused. */
async function select(
  permit: Principal,
  query: z.output<typeof selection> & Pick<z.output<typeof listing>, 'stage'>,
  { database, office, reminders }: OfficeParts,
): Promise<[Principal, BoardFilter]> {
  const { client, batch, sending, from, to } = query;
  if (from && to && from > to) {
    throw invalid('period', `from: ${from} is later than to: ${to}.`);
  }
  if (batch && !(await findBatch(database, permit, batch))) {
    throw new Problem('unknown-batch', `No batch has the id ${batch}.`);
  }
  if (sending && !(await findSending(database, permit, sending))) throw unknownSending(sending);
  const clientId = client && (await requireClient(database, permit, client)).id;
  const reader = await narrowToMember(database, permit, query.responsible);
  const stage =
    query.stage === 'stuck'
      ? needsCall(reminders)
      : query.stage === 'behind'
        ? isWorthChasing(reminders)
        : query.stage;
  return [
    reader,
    { batch, sendingId: sending, stage, from, to, clientId, timeZone: office.timeZone },
  ];
}

export const boardOperations = [
  operation({
    id: 'readBoard',
    summary:
      'List documents with their stages, newest first, and within a batch by client code and name',
    method: 'get',
    path: '/board',
    right: 'read',
    query: listing,
    status: 200,
    answer: z.object({
      documents: z.array(boardRow),
      next,
      timeZone: z.string().describe("The office's."),
    }),
    problems: UNKNOWN,
    async handle({ query, permit }, parts) {
      const [reader, filter] = await select(permit, query, parts);
      const { items, next } = await readBoard(parts.database, reader, filter, query);
      return { documents: items, next, timeZone: parts.office.timeZone };
    },
  }),
  operation({
    id: 'readSendingBoard',
    summary: 'List the sendings that have a matching document, with how far each client has got',
    method: 'get',
    path: '/board/sendings',
    right: 'read',
    query: listing.extend({ order: z.enum(['newest', 'oldest']).default('newest') }),
    status: 200,
    answer: z.object({ sendings: z.array(sendingRow.extend({ lastCall })), next }),
    problems: UNKNOWN,
    async handle({ query, permit }, parts) {
      const { database, reminders: policy } = parts;
      const [reader, filter] = await select(permit, query, parts);
      const { items, next } = await readSendingBoard(database, reader, { filter, policy }, query);
      return { sendings: await withLastCalls(database, reader, items), next };
    },
  }),
  operation({
    id: 'readProgress',
    summary: 'Count the documents at each stage',
    method: 'get',
    path: '/board/progress',
    right: 'read',
    query: selection,
    status: 200,
    answer: progress,
    problems: UNKNOWN,
    handle: async ({ query, permit }, parts) =>
      readProgress(parts.database, ...(await select(permit, query, parts))),
  }),
  operation({
    id: 'readCallList',
    summary: 'List the clients whose documents will not reach them without a call, by code',
    method: 'get',
    path: '/calls',
    right: 'read',
    query: pageQuery(searchText.unwrap()).extend({ responsible: responsibleFilter }),
    status: 200,
    answer: z.object({ calls: z.array(call.extend({ lastCall })), next }),
    problems: ['unknown-staff'],
    async handle({ query, permit }, { database, reminders }) {
      const reader = await narrowToMember(database, permit, query.responsible);
      const { items, next } = await readCallList(database, reader, reminders, query);
      return { calls: await withLastCalls(database, reader, items), next };
    },
  }),
];
