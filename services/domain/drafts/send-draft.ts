import { statement, type Queries } from '../../platform/postgres/database.ts';
import { withLazyTransaction } from '../../platform/postgres/lazy-transaction.ts';
import { holdAccess } from '../access/commit-as.ts';
import { AccessError, type Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import type { Client } from '../directory/clients.ts';
import { addDocument, type Addition, type Intake } from '../documents/add-document.ts';
import { chosenIdsValue } from '../documents/chosen-accounts.ts';
import { DocumentRefusedError } from '../documents/document-refusal.ts';
import type { UploadBody } from '../documents/upload-limits.ts';
import type { Draft } from './drafts.ts';

/** While its bytes were on their way, the draft was sent or changed, or a chosen account unbound. */
class OvertakenError extends Error {
  override name = 'OvertakenError';
}

/** `signed`: it was added as the signature of a file, and is for that file's accounts. */
export type DraftOutcome =
  | Addition['outcome']
  | 'signed'
  | 'other-accounts'
  | 'signature-accounts'
  | 'overtaken'
  | 'no-right';

/** Makes the draft a document, in the commit that checks the right and uses the draft up. */
export async function sendDraft(
  intake: Intake,
  permit: Permit<'send'>,
  { id, name, mediaType, chosenIds }: Draft,
  { client, body }: { client: Client; body: UploadBody },
): Promise<DraftOutcome> {
  async function useUpDraft(tx: Queries): Promise<void> {
    // Before the draft's row, as in an erasure, or the two could deadlock.
    await holdAccess(tx);
    const { rowCount } = await tx.query(statement`
      update drafts set sent = true
      where id = ${id} and client_id = ${client.id} and not sent and expires_at > now()
        and chosen_ids is not distinct from ${chosenIdsValue(chosenIds)}
        and (chosen_ids is null or chosen_ids <@ array(
          select account_id from bindings b
          where b.client_id = ${client.id} and ${reaches(permit, 'b.client_id')}
        ))
    `);
    if (rowCount === 0) throw new OvertakenError();
  }
  try {
    const addition = await withLazyTransaction(intake.database, useUpDraft, async (open) => {
      const document = { client, name, mediaType, body, chosenIds: chosenIds ?? undefined };
      const added = await addDocument({ ...intake, openTransaction: open }, permit, document);
      if (!('document' in added)) return added;
      // A sent draft is shown with its accounts, so those must be the document's.
      const tx = await open();
      await tx.query(statement`
        update drafts set chosen_ids = ${chosenIdsValue(added.chosenIds)} where id = ${id}
      `);
      return added;
    });
    return addition.outcome === 'added' && addition.document.signs ? 'signed' : addition.outcome;
  } catch (error) {
    if (error instanceof OvertakenError) return 'overtaken';
    if (error instanceof AccessError) return 'no-right';
    if (!(error instanceof DocumentRefusedError)) throw error;
    const { refusal } = error;
    return refusal === 'other-accounts' || refusal === 'signature-accounts' ? refusal : 'no-right';
  }
}
