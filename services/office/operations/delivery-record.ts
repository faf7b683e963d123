import { z } from 'zod';
import { boardRow, readBoard } from '../../domain/board/read-board.ts';
import { readRecordAccounts, recordAccount } from '../../domain/board/record-accounts.ts';
import { stage } from '../../domain/board/stages.ts';
import { findDocumentRecord, listedDocument } from '../../domain/documents/document-records.ts';
import { eventTitle } from '../../domain/journal/event-title.ts';
import { journalEvent, readJournal } from '../../domain/journal/read-journal.ts';
import { checkpointSchema } from '../../domain/proofs/checkpoint.ts';
import { readRecordSeal } from '../../domain/proofs/record-seal.ts';
import { inEachLanguage } from '../../platform/text/language.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byId } from './fields.ts';

const MAX_EVENTS = 1_000;

const deliveryRecord = z.object({
  office: z.string(),
  timeZone: z.string().describe("The office's."),
  madeAt: z.date(),
  document: listedDocument.omit({ sendingTitle: true }),
  stage,
  stageAt: z.date(),
  ...boardRow.pick({ obstacle: true, exhausted: true, lastFailure: true, handover: true }).shape,
  collectedAt: z.date().nullable().describe('When it was first handed over or confirmed.'),
  accounts: z.array(recordAccount).describe('Every binding that gave a right to the document.'),
  events: z.array(
    journalEvent.extend({
      words: z.object(inEachLanguage(() => z.string())),
      sealedAfterwardsAt: z
        .date()
        .nullable()
        .describe('When it was sealed, if that was over five minutes after its own time.'),
    }),
  ),
  checkpoint: checkpointSchema
    .nullable()
    .describe(
      'A signed checkpoint that covers these events. Null until the last is sealed, or if `isAltered`.',
    ),
  isAltered: z
    .boolean()
    .describe('Whether the document or its events differ from what was sealed.'),
  moreEvents: z
    .string()
    .nullable()
    .describe(`Past ${MAX_EVENTS} events, the \`after\` with which the journal has the rest.`),
});

export const deliveryRecordOperations = [
  operation({
    id: 'getDeliveryRecord',
    summary: "Get all that is known of a document's delivery",
    method: 'get',
    path: '/documents/{id}/record',
    right: 'read',
    params: byId,
    status: 200,
    answer: deliveryRecord,
    problems: ['unknown-document'],
    async handle({ params: { id }, permit }, { database, office: { name, timeZone } }) {
      const document = await findDocumentRecord(database, permit, id);
      const [row] = (await readBoard(database, permit, { documentId: id, timeZone }, { limit: 1 }))
        .items;
      if (!document || !row) throw new Problem('unknown-document', `No document has the id ${id}.`);
      const journal = await readJournal(
        database,
        permit,
        { documentId: id },
        { limit: MAX_EVENTS },
      );
      const lastId = journal.items.at(-1)?.id ?? 0;
      const { sealedAfterwards, ...seal } = await readRecordSeal(
        database,
        permit,
        document,
        lastId,
      );
      return {
        ...row,
        office: name,
        timeZone,
        madeAt: new Date(),
        document: { ...document, clientName: row.clientName },
        accounts: [...(await readRecordAccounts(database, permit, id))],
        events: journal.items.map((event) => ({
          ...event,
          words: inEachLanguage((language) => eventTitle(event, language)),
          sealedAfterwardsAt: sealedAfterwards.get(event.id) ?? null,
        })),
        ...seal,
        moreEvents: journal.next,
      };
    },
  }),
];
