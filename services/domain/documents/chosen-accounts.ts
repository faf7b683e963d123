import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { AddingPermit, Permit, Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';
import { accountNumber } from '../directory/account-identity.ts';
import { findBoundAccountIds } from '../directory/client-accounts.ts';
import { recordEvents } from '../journal/events.ts';
import { revokeLinks } from '../links/issuing/revoke-links.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';
import { DocumentRefusedError } from './document-refusal.ts';
import { lockDocumentsBeside } from './documents-lock.ts';

/** The ids of the accounts that a document is for. Null is all of its client's, later ones too. */
export type ChosenIds = readonly number[] | null;

export const MAX_CHOSEN = 100;

export const chosenAccounts = z
  .array(accountNumber)
  .min(1, 'is empty, so nobody would get the document')
  .max(MAX_CHOSEN)
  .describe("The numbers of those of the client's accounts that the document is for.");

export const chosenIdsValue = (ids: ChosenIds): FragmentSqlToken =>
  sql.fragment`${ids && `{${ids.join(',')}}`}::bigint[]`;

const keyOf = (ids: ChosenIds): string => String(ids && [...new Set(ids)].sort((a, b) => a - b));

export const isSameChoice = (one: ChosenIds, other: ChosenIds): boolean =>
  keyOf(one) === keyOf(other);

export class UnboundAccountError extends Error {
  override name = 'UnboundAccountError';
  readonly account: number;

  constructor(account: number) {
    super();
    this.account = account;
  }
}

/** Throws `UnboundAccountError`: a slip in an id must not pass for a choice. */
export async function findChosenIds(
  db: Queries,
  reader: Principal,
  clientId: string,
  numbers: readonly number[],
): Promise<number[]> {
  const bindings = numbers.map((account) => ({ clientId, account }));
  const ids = (await findBoundAccountIds(db, reader, bindings)).map((id, place) => {
    if (id === null) throw new UnboundAccountError(numbers[place]!);
    return id;
  });
  return [...new Set(ids)].sort((a, b) => a - b);
}

const choice = z.object({
  id: z.string(),
  clientId: z.string(),
  chosenIds: z.array(z.int()).nullable(),
  signs: z.string().nullable(),
});

/** Gives a document and its signatures to these accounts. */
export async function applyChoice(
  tx: Queries,
  permit: AddingPermit,
  documentId: string,
  chosenIds: ChosenIds,
): Promise<void> {
  // A link being issued holds its document's row, so none can slip in after the revocation.
  const documents = await tx.any(sql.type(choice)`
    select id, client_id, to_json(chosen_ids) as chosen_ids, signs from documents d
    where (id = ${documentId} or signs = ${documentId}) and ${reachesDocument(permit, 'd')}
    order by signs nulls first, id
    for no key update
  `);
  for (const { id, clientId, chosenIds: before } of documents) {
    if (isSameChoice(chosenIds, before)) continue;
    await tx.query(statement`
      with
        changed as (
          update documents d set chosen_ids = ${chosenIdsValue(chosenIds)}
          where id = ${id} and ${reachesDocument(permit, 'd')}
          returning id, client_id, chosen_ids, recalled_at
        )
      ${oweDocumentNotices('changed')}
        and recalled_at is null and not is_chosen(account_id, ${chosenIdsValue(before)})
        and not exists (select from unannounced where document_id = ${id})
    `);
    const details = { accounts: chosenIds && chosenIds.length };
    await recordEvents(tx, [
      { type: 'accounts-chosen', clientId, documentId: id, ...permit.acting, details },
    ]);
    await revokeLinks(tx, { unchosenOf: id }, { reason: 'unchosen', ...permit.acting });
  }
}

/**
 * Those left out lose their links, and those let in are told of the document. False if there is no
 * such document. Throws `UnboundAccountError`, and `DocumentRefusedError` for a file's signature:
 * changing the file for its sake would open a document that nobody named.
 */
export function chooseAccounts(
  database: Database,
  asked: Permit<'send'>,
  documentId: string,
  numbers: readonly number[] | null,
): Promise<boolean> {
  return commitAs(database, asked, async (tx, permit) => {
    await lockDocumentsBeside(tx, permit, documentId);
    const old = await tx.maybeOne(sql.type(choice)`
      select id, client_id, to_json(chosen_ids) as chosen_ids, signs from documents d
      where id = ${documentId} and ${reachesDocument(permit, 'd')}
    `);
    if (!old) return false;
    const chosenIds = numbers && (await findChosenIds(tx, permit, old.clientId, numbers));
    if (old.signs && !isSameChoice(chosenIds, old.chosenIds)) {
      throw new DocumentRefusedError('signature-accounts', old.signs);
    }
    await applyChoice(tx, permit, documentId, chosenIds);
    return true;
  });
}
