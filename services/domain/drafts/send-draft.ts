import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { withLazyTransaction } from '../../platform/postgres/lazy-transaction.ts';
import { holdAccess } from '../access/commit-as.ts';
import { AccessError, type Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import type { Client } from '../directory/clients.ts';
import { addDocument, type Addition, type Intake } from '../documents/add-document.ts';
import { chosenIdsValue } from '../documents/chosen-accounts.ts';
import { DocumentRefusedError } from '../documents/document-refusal.ts';
import { fileSignedBy, isSignature } from '../documents/signatures.js';
import type { UploadBody } from '../documents/upload-limits.ts';
import { closeSending, openSending, reopenSending } from '../sendings/open-sendings.ts';
import { wordsOfCaption } from './caption.ts';
import { unsentFiles, type Draft, type DraftFile } from './drafts.ts';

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

export interface Dispatch {
  client: Client;
  /** Null if Telegram does not hand the file over. `done` ends the fetch. */
  fetch: (file: DraftFile, done: AbortSignal) => Promise<UploadBody | null>;
}

export const hasArrived = (outcome: DraftOutcome): outcome is 'added' | 'signed' | 'repeated' =>
  ['added', 'signed', 'repeated'].includes(outcome);

function outcomeOf(error: unknown): DraftOutcome {
  if (error instanceof OvertakenError) return 'overtaken';
  if (error instanceof AccessError) return 'no-right';
  if (!(error instanceof DocumentRefusedError)) throw error;
  const { refusal } = error;
  return refusal === 'other-accounts' || refusal === 'signature-accounts' ? refusal : 'no-right';
}

/** Makes the file a document, in the commit that checks the right and marks the file as sent. */
async function sendFile(
  intake: Intake,
  permit: Permit<'send'>,
  { id, chosenIds, files }: Draft,
  { messageId, name, mediaType }: DraftFile,
  { client, ...upload }: { client: Client; body: UploadBody; sendingId: string | undefined },
): Promise<DraftOutcome> {
  async function useUpFile(tx: Queries): Promise<void> {
    // Before the draft's row, as in an erasure, or the two could deadlock.
    await holdAccess(tx);
    const { rowCount } = await tx.query(statement`
      update draft_files set sent = true
      where message_id = ${messageId} and not sent and draft_id = (
        select id from drafts
        where id = ${id} and client_id = ${client.id} and expires_at > now()
          and chosen_ids is not distinct from ${chosenIdsValue(chosenIds)}
          and (chosen_ids is null or chosen_ids <@ array(
            select account_id from bindings b
            where b.client_id = ${client.id} and ${reaches(permit, 'b.client_id')}
          ))
        for no key update
      )
    `);
    if (rowCount === 0) throw new OvertakenError();
  }
  return withLazyTransaction(intake.database, useUpFile, async (open) => {
    const document = { client, name, mediaType, ...upload, chosenIds: chosenIds ?? undefined };
    const added = await addDocument({ ...intake, openTransaction: open }, permit, document);
    if (!('document' in added)) return added.outcome;
    // A sent draft is shown with its accounts, so those of a lone file must be its document's.
    const tx = await open();
    await tx.query(statement`
      update drafts set
        chosen_ids = ${chosenIdsValue(files.length === 1 ? added.chosenIds : chosenIds)},
        sent = not exists (select from draft_files where draft_id = ${id} and not sent)
      where id = ${id}
    `);
    return added.outcome === 'added' && added.document.signs ? 'signed' : added.outcome;
  });
}

/** A second try, after a failure or a crash, goes on with the sending of the first. */
function openSendingOf(
  database: Database,
  permit: Permit<'send'>,
  { id, caption }: Draft,
  client: Client,
): Promise<string> {
  return database.transaction(async (tx) => {
    await holdAccess(tx);
    const draft = await tx.maybeOne(sql.type(z.object({ sendingId: z.string().nullable() }))`
      select sending_id from drafts where id = ${id} and client_id = ${client.id} for no key update
    `);
    if (!draft) throw new OvertakenError();
    if (draft.sendingId) await reopenSending(tx, permit, draft.sendingId);
    const sendingId =
      draft.sendingId ?? (await openSending(tx, permit, client.id, wordsOfCaption(caption) ?? {}));
    if (!sendingId) throw new DocumentRefusedError('unknown-client');
    await tx.query(statement`update drafts set sending_id = ${sendingId} where id = ${id}`);
    return sendingId;
  });
}

/**
 * Sends the draft's files as one sending. A file that fails stays in the draft for another try, and
 * the others go. The outcome is that of the first failure, if there is one.
 */
export async function sendDraft(
  intake: Intake,
  permit: Permit<'send'>,
  draft: Draft,
  { client, fetch }: Dispatch,
): Promise<DraftOutcome> {
  const { database } = intake;
  const files = unsentFiles(draft).sort((a, b) => +isSignature(a.name) - +isSignature(b.name));
  const outcomes = new Map<DraftFile | undefined, DraftOutcome>();
  try {
    const isLone = draft.files.length === 1 && draft.caption === null;
    const sendingId = isLone ? undefined : await openSendingOf(database, permit, draft, client);
    for (const file of files) {
      // Sent alone, a signature would pass for that of the version that the client has.
      if (!hasArrived(outcomes.get(fileSignedBy(file.name, files)) ?? 'added')) continue;
      const done = new AbortController();
      const body = await fetch(file, done.signal);
      const sent = body && sendFile(intake, permit, draft, file, { client, body, sendingId });
      const outcome = (await sent?.catch(outcomeOf).finally(() => done.abort())) ?? 'cut-short';
      outcomes.set(file, outcome);
      if (outcome === 'overtaken' || outcome === 'no-right') break;
    }
    if (sendingId) await closeSending(database, permit, sendingId);
  } catch (error) {
    return outcomeOf(error);
  }
  const all = [...outcomes.values()];
  return all.find((each) => !hasArrived(each)) ?? (new Set(all).size === 1 ? all[0]! : 'added');
}
