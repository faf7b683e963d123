import { z } from 'zod';
import { markOnPaper, unmarkOnPaper } from '../../domain/board/paper.ts';
import { createCalendar } from '../../domain/reminders/calendar.ts';
import { callNote, listCallNotes, noteCall } from '../../domain/reminders/call-notes.ts';
import { listPutOffs, putClientOff, putOff, undoPutOff } from '../../domain/reminders/put-offs.ts';
import { reminding, remindNow } from '../../domain/reminders/remind-now.ts';
import { sendingNote } from '../../domain/sendings/sending-words.ts';
import { clientCode } from '../../domain/directory/clients.ts';
import { operation } from '../operation.ts';
import { invalid } from '../problems.ts';
import { byCode, byId, calendarDate, next, pageQuery, searchText, serialNumber } from './fields.ts';
import { requireClient, unknownClient, unknownSending } from './lookups.ts';

const LONGEST_PUT_OFF_MS = 366 * 86_400_000;

export const followUpOperations = [
  operation({
    id: 'noteCall',
    summary: 'Note a call to a client; only staff read the note',
    method: 'post',
    path: '/clients/{code}/calls',
    right: 'follow-up',
    params: byCode,
    body: z.strictObject({
      note: sendingNote.describe('What was said. It may have several lines.'),
    }),
    status: 201,
    answer: callNote,
    problems: ['unknown-client'],
    async handle({ params: { code }, body, permit }, { database }) {
      const client = await requireClient(database, permit, code);
      const noted = await noteCall(database, permit, client.id, body.note);
      if (!noted) throw unknownClient(code);
      return noted;
    },
  }),
  operation({
    id: 'listCallNotes',
    summary: 'List the noted calls to a client, newest first',
    method: 'get',
    path: '/clients/{code}/calls',
    right: 'read',
    params: byCode,
    query: pageQuery(serialNumber),
    status: 200,
    answer: z.object({ calls: z.array(callNote), next }),
    problems: ['unknown-client'],
    async handle({ params: { code }, query, permit }, { database }) {
      const client = await requireClient(database, permit, code);
      const { items, next } = await listCallNotes(database, permit, client.id, query);
      return { calls: items, next };
    },
  }),
  operation({
    id: 'putClientOff',
    summary: 'Stop reminding a client, and keep it off the call list, until a date',
    method: 'post',
    path: '/clients/{code}/put-off',
    right: 'follow-up',
    params: byCode,
    body: z.strictObject({
      until: calendarDate.describe("From tomorrow to a year ahead, in the office's zone."),
    }),
    status: 200,
    answer: putOff,
    problems: ['unknown-client'],
    async handle({ params: { code }, body: { until }, permit }, parts) {
      const { database, reminders: policy, office } = parts;
      const client = await requireClient(database, permit, code);
      const calendar = createCalendar(policy, office.timeZone);
      const today = calendar.dateOf(new Date());
      const last = calendar.dateOf(new Date(Date.now() + LONGEST_PUT_OFF_MS));
      if (until <= today || until > last) {
        throw invalid('until', `until: expected a date after ${today}, and no later than ${last}.`);
      }
      const terms = { until, timeZone: office.timeZone, policy };
      if (!(await putClientOff(database, permit, client.id, terms))) throw unknownClient(code);
      return { client: client.code, clientName: client.name, until };
    },
  }),
  operation({
    id: 'undoPutOff',
    summary: "End a client's put-off now; a repeat changes nothing",
    method: 'delete',
    path: '/clients/{code}/put-off',
    right: 'follow-up',
    params: byCode,
    status: 204,
    problems: ['unknown-client'],
    async handle({ params: { code }, permit }, { database }) {
      await undoPutOff(database, permit, (await requireClient(database, permit, code)).id);
    },
  }),
  operation({
    id: 'listPutOffs',
    summary: 'List the clients that are put off, by code',
    method: 'get',
    path: '/put-offs',
    right: 'read',
    query: pageQuery(searchText.unwrap()).extend({ client: clientCode.optional() }),
    status: 200,
    answer: z.object({ putOffs: z.array(putOff), next }),
    problems: ['unknown-client'],
    async handle({ query, permit }, { database }) {
      const only = query.client && (await requireClient(database, permit, query.client));
      const reader = only ? { ...permit, clientIds: [only.id] } : permit;
      const { items, next } = await listPutOffs(database, reader, query);
      return { putOffs: items, next };
    },
  }),
  operation({
    id: 'remindNow',
    summary: "Remind a client of a sending's outstanding documents now, whatever the hour",
    method: 'post',
    path: '/sendings/{id}/reminder',
    right: 'follow-up',
    params: byId,
    status: 200,
    answer: reminding,
    problems: ['unknown-sending'],
    async handle({ params: { id }, permit }, { database }) {
      const answer = await remindNow(database, permit, id);
      if (!answer) throw unknownSending(id);
      return answer;
    },
  }),
  operation({
    id: 'markOnPaper',
    summary: "State that a sending's outstanding documents were handed over on paper",
    method: 'post',
    path: '/sendings/{id}/paper',
    right: 'follow-up',
    params: byId,
    body: z
      .strictObject({
        addedUntil: z.iso
          .datetime('expected a time such as 2027-01-31T14:05:00.000Z')
          .refine((text) => !text.startsWith('0000'), 'expected a year after 0000')
          .optional()
          .describe('The `lastAddedAt` that you saw. Documents added since are not marked.'),
      })
      .default({}),
    status: 200,
    answer: z.object({ documents: z.int().describe('How many were marked.') }),
    problems: ['unknown-sending'],
    async handle({ params: { id }, body, permit }, { database }) {
      const documents = await markOnPaper(database, permit, id, body.addedUntil);
      if (documents === null) throw unknownSending(id);
      return { documents };
    },
  }),
  operation({
    id: 'unmarkOnPaper',
    summary: 'Withdraw that statement, so that the documents are outstanding again',
    method: 'delete',
    path: '/sendings/{id}/paper',
    right: 'follow-up',
    params: byId,
    status: 204,
    problems: ['unknown-sending'],
    async handle({ params: { id }, permit }, { database }) {
      if ((await unmarkOnPaper(database, permit, id)) === null) throw unknownSending(id);
    },
  }),
];
