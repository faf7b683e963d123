// Follow-up actions on one client take turns with each other, with uploads and with an erasure, so
// that the second of a double click sees what the first did.
import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { lockClientDocuments } from '../documents/documents-lock.ts';

/** False if the client is gone or out of reach. */
export async function holdClient(
  tx: Queries,
  writer: Principal,
  clientId: string,
): Promise<boolean> {
  await lockClientDocuments(tx, clientId);
  return tx.exists(sql.unsafe`
    select from clients where id = ${clientId} and ${reaches(writer, 'id')} for key share
  `);
}

/** Gives the client's id, or null if the sending is gone or out of reach. */
export async function holdClientOfSending(
  tx: Queries,
  writer: Principal,
  sendingId: string,
): Promise<string | null> {
  const clientId = await tx.maybeOneFirst(sql.type(z.object({ clientId: z.string() }))`
    select client_id from sendings where id = ${sendingId} and ${reaches(writer, 'client_id')}
  `);
  return clientId && (await holdClient(tx, writer, clientId)) ? clientId : null;
}
