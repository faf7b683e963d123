// What becomes of an upload depends on the client's other documents: it may repeat one, or sign
// one. Row locks cannot guard a row that does not exist yet, so writers take turns here. Take
// these after the permit and before any document's row.
import { sql } from 'slonik';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';

const ALL = sql.fragment`hashtext('talon batch release')`;
const CLIENTS = sql.fragment`hashtext('talon client documents')`;

/** For a batch, which may have more clients than Postgres has room for locks. */
export async function lockAllDocuments(tx: Queries): Promise<void> {
  await tx.query(sql.unsafe`select pg_advisory_xact_lock(${ALL})`);
}

export async function lockClientDocuments(tx: Queries, clientId: string): Promise<void> {
  await tx.query(sql.unsafe`
    select pg_advisory_xact_lock_shared(${ALL}), pg_advisory_xact_lock(${CLIENTS}, hashtext(${clientId}))
  `);
}

/** The same, for the client of a document. */
export async function lockDocumentsBeside(
  tx: Queries,
  writer: Principal,
  documentId: string,
): Promise<void> {
  await tx.query(sql.unsafe`
    select pg_advisory_xact_lock_shared(${ALL}), pg_advisory_xact_lock(${CLIENTS}, hashtext(client_id::text))
    from documents d where id = ${documentId} and ${reachesDocument(writer, 'd')}
  `);
}
