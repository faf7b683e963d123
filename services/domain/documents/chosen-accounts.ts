import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';
import { findBoundAccountIds } from '../directory/client-accounts.ts';
import { recordEvents } from '../journal/events.ts';
import { revokeLinks } from '../links/revoke-links.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';

/** The ids of the accounts that a document is for. Null is all of its client's, later ones too. */
export type ChosenIds = readonly number[] | null;

export const MAX_CHOSEN = 100;

export const chosenAccounts = z
  .array(z.int('expected a Telegram user id').positive())
  .min(1, 'is empty, so nobody would get the document')
  .max(MAX_CHOSEN)
  .describe("The Telegram user ids of those of the client's accounts that the document is for.");

export const chosenIdsValue = (ids: ChosenIds): FragmentSqlToken =>
  sql.fragment`${ids && `{${ids.join(',')}}`}::bigint[]`;

export class UnboundAccountError extends Error {
  override name = 'UnboundAccountError';
  readonly telegramId: number;

  constructor(telegramId: number) {
    super();
    this.telegramId = telegramId;
  }
}

/** Throws `UnboundAccountError`: a slip in an id must not pass for a choice. */
export async function findChosenIds(
  db: Queries,
  reader: Principal,
  clientId: string,
  telegramIds: readonly number[],
): Promise<number[]> {
  const bindings = telegramIds.map((telegramId) => ({ clientId, telegramId }));
  const ids = (await findBoundAccountIds(db, reader, bindings)).map((id, place) => {
    if (id === null) throw new UnboundAccountError(telegramIds[place]!);
    return id;
  });
  return [...new Set(ids)].sort((a, b) => a - b);
}

const choice = z.object({ clientId: z.string(), chosenIds: z.array(z.int()).nullable() });

/**
 * Those left out lose their links, and those let in are told of the document. False if there is no
 * such document. Throws `UnboundAccountError`.
 */
export function chooseAccounts(
  database: Database,
  asked: Permit<'send'>,
  documentId: string,
  telegramIds: readonly number[] | null,
): Promise<boolean> {
  return commitAs(database, asked, async (tx, permit) => {
    // A link being issued holds this row, so none can slip in after the revocation.
    const old = await tx.maybeOne(sql.type(choice)`
      select client_id, to_json(chosen_ids) as chosen_ids from documents d
      where id = ${documentId} and ${reachesDocument(permit, 'd')}
      for no key update
    `);
    if (!old) return false;
    const { clientId } = old;
    const chosenIds = telegramIds && (await findChosenIds(tx, permit, clientId, telegramIds));
    if (String(chosenIds) === String(old.chosenIds)) return true;
    await tx.query(statement`
      with
        changed as (
          update documents d set chosen_ids = ${chosenIdsValue(chosenIds)}
          where id = ${documentId} and ${reachesDocument(permit, 'd')}
          returning id, client_id, chosen_ids, recalled_at
        )
      ${oweDocumentNotices('changed')}
        and recalled_at is null and not is_chosen(account_id, ${chosenIdsValue(old.chosenIds)})
    `);
    const details = { accounts: chosenIds && chosenIds.length };
    await recordEvents(tx, [
      { type: 'accounts-chosen', clientId, documentId, ...permit.acting, details },
    ]);
    await revokeLinks(tx, { unchosenOf: documentId }, { reason: 'unchosen', ...permit.acting });
    return true;
  });
}
