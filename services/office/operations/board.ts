import { z } from 'zod';
import type { Principal } from '../../domain/access/principal.ts';
import type { BoardFilter } from '../../domain/board/board-filter.ts';
import { boardRow, readBoard } from '../../domain/board/read-board.ts';
import { progress, readProgress } from '../../domain/board/read-progress.ts';
import { stageFilter } from '../../domain/board/stages.ts';
import { findBatch } from '../../domain/batches/batch-records.ts';
import { clientCode } from '../../domain/directory/clients.ts';
import { narrowToMember } from '../../domain/directory/responsible.ts';
import { call, needsCall, readCallList } from '../../domain/reminders/call-list.ts';
import { operation, type OfficeParts } from '../operation.ts';
import { invalid, Problem } from '../problems.ts';
import { next, pageQuery, responsibleFilter, searchText, uuid } from './fields.ts';
import { requireClient } from './lookups.ts';

const date = z.iso
  .date('expected a date such as 2027-01-31')
  .refine((text) => !text.startsWith('0000'), 'expected a date such as 2027-01-31')
  .optional();

const selection = z.strictObject({
  client: clientCode.optional(),
  batch: uuid.optional(),
  responsible: responsibleFilter,
  from: date.describe("Added on this date or later, in the office's zone."),
  to: date.describe("Added on this date or earlier, in the office's zone."),
});

/** An empty board reads as "all is delivered", so a filter that names nothing is refused. */
async function select(
  permit: Principal,
  query: z.output<typeof selection>,
  { database, office }: OfficeParts,
): Promise<[Principal, BoardFilter]> {
  const { client, batch, from, to } = query;
  if (from && to && from > to) {
    throw invalid('period', `from: ${from} is later than to: ${to}.`);
  }
  if (batch && !(await findBatch(database, permit, batch))) {
    throw new Problem('unknown-batch', `No batch has the id ${batch}.`);
  }
  const clientId = client && (await requireClient(database, permit, client)).id;
  const reader = await narrowToMember(database, permit, query.responsible);
  return [reader, { batch, from, to, clientId, timeZone: office.timeZone }];
}

export const boardOperations = [
  operation({
    id: 'readBoard',
    summary:
      'List documents with their stages, newest first, and within a batch by client code and name',
    method: 'get',
    path: '/board',
    right: 'read',
    query: pageQuery(uuid).extend({
      ...selection.shape,
      stage: stageFilter
        .optional()
        .describe(
          '`outstanding` is every stage before `sent`. `stuck` is what the call list counts.',
        ),
    }),
    status: 200,
    answer: z.object({
      documents: z.array(boardRow),
      next,
      timeZone: z.string().describe("The office's."),
    }),
    problems: ['unknown-client', 'unknown-batch', 'unknown-staff'],
    async handle({ query, permit }, parts) {
      const [reader, filter] = await select(permit, query, parts);
      const stage = query.stage === 'stuck' ? needsCall(parts.reminders) : query.stage;
      const { items, next } = await readBoard(parts.database, reader, { ...filter, stage }, query);
      return { documents: items, next, timeZone: parts.office.timeZone };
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
    problems: ['unknown-client', 'unknown-batch', 'unknown-staff'],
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
    answer: z.object({ calls: z.array(call), next }),
    problems: ['unknown-staff'],
    async handle({ query, permit }, { database, reminders }) {
      const reader = await narrowToMember(database, permit, query.responsible);
      const { items, next } = await readCallList(database, reader, reminders, query);
      return { calls: items, next };
    },
  }),
];
