import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';
import { findClient, type Client } from './clients.ts';
import type { Contact } from './contacts.ts';
import { setResponsible } from './responsible.ts';

const changed = z.object({ clientId: z.string() });

export interface NewClient {
  code: string;
  name: string;
  contacts?: readonly Contact[];
  /** A member's id. */
  responsible?: string | null;
}

/** Null if the code is taken. Throws as `setResponsible` does. */
export function addClient(
  database: Database,
  asked: Permit<'add-clients'>,
  { code, name, contacts = [], responsible }: NewClient,
): Promise<Client | null> {
  return commitAs(database, asked, async (tx, permit) => {
    const clientId = await tx.maybeOneFirst(sql.type(changed)`
      insert into clients (code, name, contacts)
      values (${code}, ${name}, ${JSON.stringify(contacts)}::jsonb)
      on conflict (folded_code) do nothing
      returning id as client_id
    `);
    if (!clientId) return null;
    await recordEvents(tx, [{ type: 'client-added', clientId, ...permit.acting }]);
    if (responsible) await setResponsible(tx, permit, [{ clientId, staffId: responsible }]);
    return findClient(tx, permit, code);
  });
}

/** What is left out stays. */
export interface ClientEdit {
  clientId: string;
  name?: string;
  contacts?: readonly Contact[];
}

/** The journal says what was changed, and keeps neither the old value nor the new. */
export async function editClients(
  tx: Queries,
  permit: Permit<'edit-clients' | 'add-clients'>,
  edits: readonly ClientEdit[],
): Promise<void> {
  const columns = [
    ['name', 'client-renamed'],
    ['contacts', 'contacts-changed'],
  ] as const;
  for (const [name, type] of columns) {
    const [old, wanted] = [sql.identifier(['c', name]), sql.identifier(['edit', name])];
    const rows = await tx.any(sql.type(changed)`
      update clients c set ${sql.identifier([name])} = ${wanted}
      from json_to_recordset(${JSON.stringify(edits)}::json)
        as edit ("clientId" uuid, name text, contacts jsonb)
      where c.id = edit."clientId" and ${reaches(permit, 'c.id')} and ${old} <> ${wanted}
      returning c.id as client_id
    `);
    await recordEvents(
      tx,
      rows.map((row) => ({ type, ...row, ...permit.acting })),
    );
  }
}

/** Null if no client has the code. */
export function editClient(
  database: Database,
  asked: Permit<'edit-clients'>,
  code: string,
  edit: Omit<ClientEdit, 'clientId'>,
): Promise<Client | null> {
  return commitAs(database, asked, async (tx, permit) => {
    const found = await findClient(tx, permit, code);
    if (found) await editClients(tx, permit, [{ clientId: found.id, ...edit }]);
    return findClient(tx, permit, code);
  });
}
