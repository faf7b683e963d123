import { sql } from 'slonik';
import { z } from 'zod';
import { inOneCommit } from '../../platform/one-commit.ts';
import { statement, type Queries } from '../../platform/postgres.ts';
import type { Client } from '../directory/clients.ts';
import { hasRole, role } from '../directory/roles.ts';
import { addDocument, type Addition, type Intake } from '../documents/add-document.ts';
import type { UploadBody } from '../documents/upload-limits.ts';
import type { Draft } from './drafts.ts';

const member = z.object({ id: z.string(), role });

/** The staff member behind an account, and whether their role lets them send. */
export async function findSender(
  db: Queries,
  accountId: number,
): Promise<{ staffId: string; maySend: boolean } | null> {
  const found = await db.maybeOne(sql.type(member)`
    select id, role from staff where account_id = ${accountId} and removed_at is null
  `);
  return found && { staffId: found.id, maySend: hasRole(found.role, 'sender') };
}

/** While its bytes were on their way, the draft was sent or changed, or its owner lost the role. */
class OvertakenError extends Error {
  override name = 'OvertakenError';
}

/** Makes the draft a document, in the commit that checks the role and uses the draft up. */
export async function sendDraft(
  intake: Intake,
  { id, staffId, name, mediaType }: Draft,
  { client, body }: { client: Client; body: UploadBody },
): Promise<Addition['outcome'] | 'overtaken'> {
  async function begin(tx: Queries): Promise<void> {
    const { rowCount } = await tx.query(statement`
      update drafts set sent = true
      where id = ${id} and client_id = ${client.id} and not sent and expires_at > now()
        and exists (
          select from staff
          where id = ${staffId} and removed_at is null and role <> 'viewer' for share
        )
    `);
    if (rowCount === 0) throw new OvertakenError();
  }
  try {
    const { outcome } = await inOneCommit(intake.database, { begin }, (database) =>
      addDocument(
        { ...intake, database },
        { client, name, mediaType, body },
        { actor: `staff:${staffId}` },
      ),
    );
    return outcome;
  } catch (error) {
    if (error instanceof OvertakenError) return 'overtaken';
    throw error;
  }
}
