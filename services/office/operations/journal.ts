import { z } from 'zod';
import { clientCode } from '../../domain/directory/clients.ts';
import { EVENT_TYPES } from '../../domain/journal/events.ts';
import { settledUpTo } from '../../domain/journal/horizon.ts';
import { journalEvent, readJournal } from '../../domain/journal/read-journal.ts';
import { sealedUpTo } from '../../domain/proofs/read-checkpoints.ts';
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
    answer: z.object({
      events: z.array(journalEvent),
      next,
      cursor: z
        .string()
        .nullable()
        .describe(
          'Pass it as `after`, now or later, to get every further event once. Null only with `order=newest`.',
        ),
    }),
    problems: ['unknown-client'],
    async handle({ query, permit }, { database }) {
      const clientId = query.client && (await requireClient(database, permit, query.client)).id;
      const filter = { ...query, clientId, documentId: query.document };
      if (query.order === 'newest') {
        const { items, next } = await readJournal(database, permit, filter, query);
        return { events: items, next, cursor: null };
      }
      const after = Number(query.after ?? 0);
      const upToId = await settledUpTo(database, Math.max(after, await sealedUpTo(database)));
      const { items, next } = await readJournal(database, permit, { ...filter, upToId }, query);
      // Not the horizon, which would tell a limited reader when other clients are busy.
      return { events: items, next, cursor: String(items.at(-1)?.id ?? after) };
    },
  }),
];
