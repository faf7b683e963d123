import { sql } from 'slonik';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import { commitAs, holdAccess } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { cancelInvitations } from '../invitations/cancel-invitations.ts';
import { IS_OPEN } from '../invitations/invitation-state.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { revokeLinks } from '../links/issuing/revoke-links.ts';
import { oweBindingNotices } from '../notices/owe-binding-notices.ts';
import { findBoundAccountIds, type Binding } from './client-accounts.ts';

interface OwnBinding {
  accountId: number;
  clientId: string;
}

/**
 * An invitation with neither a phone nor an e-mail address lets anybody in, and so is cancelled, like
 * one for a number or an address that is known as the account's. Any other may be a colleague's, or
 * for a number or an address of this person that Talon never saw: it stays open for everybody else.
 */
async function closeWaysBack(
  tx: Queries,
  { accountId, clientId }: OwnBinding,
  acting?: Acting,
): Promise<void> {
  const isOpen = sql.fragment`i.client_id = ${clientId} and ${IS_OPEN}`;
  const used = sql.fragment`from invitations where used_by = ${accountId}`;
  // A Telegram account that came in by a mailed invitation's other link is that address's person.
  const isWayBack = sql.fragment`(
    i.phone is null and i.mailed_to is null
    or i.phone in (select phone ${used})
    or i.mailed_to = ${accountId} or i.mailed_to in (select mailed_to ${used})
  )`;
  await cancelInvitations(tx, sql.fragment`${isOpen} and ${isWayBack}`, {
    reason: 'unbound',
    ...acting,
  });
  await tx.query(statement`
    update invitations i set barred_ids = barred_ids || ${accountId}::bigint
    where ${isOpen}
  `);
}

/** Ends the binding and the account's links to the client's documents. False if there was none. */
export async function removeBinding(
  tx: Queries,
  binding: OwnBinding,
  { reason, ...acting }: Partial<Acting> & { reason?: string },
): Promise<boolean> {
  // The binding goes first: a link being issued holds its row, so none can slip in afterwards.
  const { rowCount } = await tx.query(statement`
    delete from bindings b
    where client_id = ${binding.clientId} and ${accountOwns(binding.accountId, 'b')}
  `);
  if (rowCount === 0) return false;
  await recordEvents(tx, [{ type: 'unbound', ...binding, ...acting, reason }]);
  await revokeLinks(tx, binding, { reason: 'unbound', ...acting });
  return true;
}

/** Without `acting`, the account itself is leaving. */
async function endBinding(tx: Queries, binding: OwnBinding, acting?: Acting): Promise<boolean> {
  if (!(await removeBinding(tx, binding, acting ?? { reason: 'left' }))) return false;
  await closeWaysBack(tx, binding, acting);
  return true;
}

export async function unbindByNumber(
  tx: Queries,
  permit: Permit<'invite' | 'manage-access'>,
  binding: Binding,
): Promise<boolean> {
  const [accountId] = await findBoundAccountIds(tx, permit, [binding]);
  const { clientId } = binding;
  return typeof accountId === 'number' && endBinding(tx, { accountId, clientId }, permit.acting);
}

/** Ends the account's right to this client's documents, and its links to them. False if it had none. */
export function unbindAccount(
  database: Database,
  asked: Permit<'invite'>,
  binding: Binding,
): Promise<boolean> {
  return commitAs(database, asked, (tx, permit) => unbindByNumber(tx, permit, binding));
}

/** The same, at the account's own wish. Staff are told. */
export function leaveClient(database: Database, binding: OwnBinding): Promise<boolean> {
  return database.transaction(async (tx) => {
    await holdAccess(tx);
    const hasLeft = await endBinding(tx, binding);
    if (hasLeft) await oweBindingNotices(tx, binding);
    return hasLeft;
  });
}
