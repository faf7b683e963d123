import { sql } from 'slonik';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { changeAccess } from '../access/change-access.ts';
import type { Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';
import { findClient, type Client } from './clients.ts';

export type CodeChange =
  { kind: 'changed'; client: Client } | { kind: 'taken'; by: Client } | { kind: 'unknown-client' };

/**
 * An erasure finds these two by the client's present code, and the old one may pass to another
 * client. The keys themselves stay, so that a late repeat cannot add the old code again.
 */
async function leaveOldCode(tx: Queries, old: string, code: string): Promise<void> {
  const quoted = `"${old.replaceAll('.', '\\.')}"`;
  const naming = `"(client|code)":${quoted}|"codes":\\[("[^"]*",)*${quoted}`;
  await tx.query(statement`
    update idempotency_keys set answer = null where answer::text collate "und-x-icu" ~* ${naming}
  `);
  await tx.query(statement`
    update pause set undone = to_jsonb(array(
      select case when removal ->> 'client' = ${old}
        then removal || ${sql.jsonb({ client: code })} else removal end
      from jsonb_array_elements(undone) with ordinality as listed (removal, place)
      order by place
    ))
    where undone is not null
  `);
}

/**
 * It takes the right to add clients, since "taken" would betray a client to a limited principal.
 * It runs while no other write does, so none can take the new code or keep an answer with the old.
 */
export function changeCode(
  database: Database,
  asked: Permit<'add-clients'>,
  present: string,
  code: string,
): Promise<CodeChange> {
  return changeAccess(database, asked, async (tx, permit) => {
    const client = await findClient(tx, permit, present);
    if (!client) return { kind: 'unknown-client' };
    const holder = await findClient(tx, permit, code);
    if (holder && holder.id !== client.id) return { kind: 'taken', by: holder };
    if (client.code !== code) {
      await tx.query(statement`
        update clients set code = ${code} where id = ${client.id} and ${reaches(permit, 'id')}
      `);
      await leaveOldCode(tx, client.code, code);
      await recordEvents(tx, [{ type: 'code-changed', clientId: client.id, ...permit.acting }]);
    }
    return { kind: 'changed', client: { ...client, code } };
  });
}
