import { sql } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';
import type { SendingWords } from './sending-words.ts';

/** Null removes a title or a note, and undefined leaves it. Nobody is told again. */
export function rewordSending(
  database: Database,
  asked: Permit<'send'>,
  id: string,
  { title, note }: SendingWords,
): Promise<void> {
  const words = sql.fragment`(
    ${title === undefined ? sql.fragment`title` : title}::text,
    ${note === undefined ? sql.fragment`note` : note}::text
  )`;
  return commitAs(database, asked, async (tx, permit) => {
    const clientId = await tx.maybeOneFirst(sql.type(z.object({ clientId: z.string() }))`
      update sendings set (title, note) = ${words}
      where id = ${id} and (title, note) is distinct from ${words} and due_on is null
        and ${reaches(permit, 'client_id')}
      returning client_id
    `);
    if (!clientId) return;
    const details = { sendingId: id };
    await recordEvents(tx, [{ type: 'sending-reworded', clientId, details, ...permit.acting }]);
  });
}
