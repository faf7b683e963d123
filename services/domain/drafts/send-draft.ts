import { inOneCommit } from '../../platform/one-commit.ts';
import { statement, type Queries } from '../../platform/postgres.ts';
import { AccessError, type Permit } from '../access/principal.ts';
import type { Client } from '../directory/clients.ts';
import {
  addDocument,
  DocumentRefusedError,
  type Addition,
  type Intake,
} from '../documents/add-document.ts';
import type { UploadBody } from '../documents/upload-limits.ts';
import type { Draft } from './drafts.ts';

/** While its bytes were on their way, the draft was sent or changed. */
class OvertakenError extends Error {
  override name = 'OvertakenError';
}

/** Makes the draft a document, in the commit that checks the right and uses the draft up. */
export async function sendDraft(
  intake: Intake,
  permit: Permit<'send'>,
  { id, name, mediaType }: Draft,
  { client, body }: { client: Client; body: UploadBody },
): Promise<Addition['outcome'] | 'overtaken'> {
  async function begin(tx: Queries): Promise<void> {
    const { rowCount } = await tx.query(statement`
      update drafts set sent = true
      where id = ${id} and client_id = ${client.id} and not sent and expires_at > now()
    `);
    if (rowCount === 0) throw new OvertakenError();
  }
  try {
    const { outcome } = await inOneCommit(intake.database, { begin }, (database) =>
      addDocument({ ...intake, database }, permit, { client, name, mediaType, body }),
    );
    return outcome;
  } catch (error) {
    const refusals = [OvertakenError, AccessError, DocumentRefusedError];
    if (refusals.some((kind) => error instanceof kind)) return 'overtaken';
    throw error;
  }
}
