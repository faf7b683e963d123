import { sql } from 'slonik';
import { z } from 'zod';
import { recordEvents } from '../../domain/journal/events.ts';
import type { Database, Queries } from '../../platform/postgres/database.ts';

const choice = z.object({ id: z.guid(), chosenIds: z.array(z.int()) });
type Choice = z.output<typeof choice>;

/** The documents that are for only some of their client's accounts. */
export function readChoices(database: Queries): Promise<readonly Choice[]> {
  return database.any(sql.type(choice)`
    select id, to_json(chosen_ids) as chosen_ids from documents
    where chosen_ids is not null and kind <> 'incoming'
  `);
}

const narrowed = z.object({ documentId: z.guid(), clientId: z.guid(), accounts: z.int() });

/** Leaves out again the accounts that documents have lost since the backup, and adds none. */
export function settleChoices(restored: Database, latest: readonly Choice[]): Promise<void> {
  return restored.transaction(async (tx) => {
    const documents = await tx.any(sql.type(narrowed)`
      update documents d
      set chosen_ids = array(
        select chosen from unnest(latest."chosenIds") chosen where is_chosen(chosen, d.chosen_ids)
      )
      from json_to_recordset(${JSON.stringify(latest)}::json) as latest (id uuid, "chosenIds" bigint[])
      where d.id = latest.id and (d.chosen_ids <@ latest."chosenIds") is not true
      returning d.id as document_id, d.client_id, cardinality(d.chosen_ids) as accounts
    `);
    await recordEvents(
      tx,
      documents.map(({ accounts, ...facts }) => ({
        type: 'accounts-chosen',
        actor: 'host',
        ...facts,
        details: { accounts },
      })),
    );
  });
}
