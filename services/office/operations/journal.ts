import { z } from 'zod';
import { clientCode } from '../../domain/directory/clients.ts';
import { EVENT_TYPES } from '../../domain/journal/events.ts';
import { journalEvent, readJournal } from '../../domain/journal/read-journal.ts';
import { operation } from '../operation.ts';
import { next, pageQuery, serialNumber, uuid } from './fields.ts';
import { requireClient } from './lookups.ts';

export const journalOperations = [
  operation({
    id: 'readJournal',
    summary: 'Read the journal, oldest first unless asked otherwise',
    method: 'get',
    path: '/journal',
    right: 'read',
    query: pageQuery(serialNumber).extend({
      document: uuid.optional(),
      client: clientCode.optional(),
      type: z.enum(EVENT_TYPES).optional(),
      scope: z
        .enum(['all', 'office'])
        .default('all')
        .describe('`office` leaves out fetched media.'),
      order: z.enum(['oldest', 'newest']).default('oldest'),
    }),
    status: 200,
    answer: z.object({ events: z.array(journalEvent), next }),
    problems: ['unknown-client'],
    async handle({ query, permit }, { database }) {
      const clientId = query.client && (await requireClient(database, permit, query.client)).id;
      const filter = { ...query, clientId, documentId: query.document };
      const { items, next } = await readJournal(database, permit, filter, query);
      return { events: items, next };
    },
  }),
];
