import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reachesSubscription } from '../access/reach.ts';
import { insertEvents, recordEvents, type EventType } from '../journal/events.ts';
import type { KeyWrapper } from '../store/encryption/key-wrapper.ts';
import { endSubscriptions } from './end-subscriptions.ts';
import { mintSigningSecret } from './signing-secret.ts';

export const MAX_SUBSCRIPTIONS_EACH = 10;

export interface NewSubscription {
  /** One in which `endpointFault` has found none. */
  url: string;
  types: readonly EventType[] | null;
}

/** It gets the events after its own. The answer is the only place where the secret is in clear. */
export function addSubscription(
  { database, keys }: { database: Database; keys: KeyWrapper },
  asked: Permit<'subscribe'>,
  { url, types }: NewSubscription,
): Promise<{ id: string; secret: string } | 'too-many'> {
  const id = randomUUID();
  const { secret, wrappedKey } = mintSigningSecret(keys, id);
  return commitAs(database, asked, async (tx, { actor, acting }) => {
    await tx.query(
      sql.unsafe`select pg_advisory_xact_lock(hashtext('talon subscriptions'), hashtext(${actor}))`,
    );
    const isFull = await tx.exists(sql.unsafe`
      select from subscriptions where created_by = ${actor} offset ${MAX_SUBSCRIPTIONS_EACH - 1}
    `);
    if (isFull) return 'too-many';

    const details = { subscriptionId: id };
    await tx.query(statement`
      with event as (${insertEvents([{ type: 'subscription-added', ...acting, details }])} returning id)
      insert into subscriptions (id, url, wrapped_key, types, created_by, passed_id)
      select ${id}, ${new URL(url).href}, ${sql.binary(wrappedKey)},
        ${types && sql.array([...new Set(types)], 'text')}::text[], ${actor}, event.id
      from event
    `);
    return { id, secret };
  });
}

/** False if the principal reaches no such subscription. */
export function removeSubscription(
  database: Database,
  asked: Permit<'subscribe'>,
  id: string,
): Promise<boolean> {
  return commitAs(database, asked, async (tx, permit) => {
    const isThis = sql.fragment`s.id = ${id} and ${reachesSubscription(permit, 's')}`;
    return (await endSubscriptions(tx, isThis, permit.acting)) > 0;
  });
}

/** Enables it, and makes due all that has failed or was given up. */
export async function retrySubscription(
  database: Database,
  asked: Permit<'subscribe'>,
  id: string,
): Promise<void> {
  await commitAs(database, asked, async (tx, permit) => {
    const { rowCount } = await tx.query(statement`
      update subscriptions s
      set disabled_reason = null, failed_rounds = 0, failing_since = null, resting_until = now()
      where id = ${id} and ${reachesSubscription(permit, 's')}
    `);
    if (rowCount === 0) return;
    await tx.query(statement`
      update subscription_queue set failures = 0, due_at = now()
      where subscription_id = ${id} and failures > 0
    `);
    const details = { subscriptionId: id };
    await recordEvents(tx, [{ type: 'subscription-retried', ...permit.acting, details }]);
  });
}
