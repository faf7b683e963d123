import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { requireReach } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';
import type { InboxPolicy } from '../web-inbox/policy.ts';
import { findPass, type PassRecord } from './pass-records.ts';
import { hashPass, mintDigits, NUMBER_DIGITS, passPath, PIN_DIGITS } from './pass-secrets.ts';

export interface PassOrder {
  clientId: string;
  /** Whom it is for. */
  name: string | undefined;
  policy: InboxPolicy['pass'];
  publicUrl: string;
}

/** The address and the PIN are in clear only here. */
export type NewPass = PassRecord & { url: string; pin: string };

const inserted = z.object({ id: z.string(), accountId: z.number() });

/** Makes a pass, with an account of its own that the trigger `bind_pass` binds to the client. */
export async function createPass(
  database: Database,
  asked: Permit<'invite'>,
  { clientId, name, policy, publicUrl }: PassOrder,
): Promise<NewPass> {
  const [number, pin] = [mintDigits(NUMBER_DIGITS), mintDigits(PIN_DIGITS)];
  const { numberHash, pinHash } = await hashPass(number);
  return commitAs(database, asked, async (tx, permit) => {
    requireReach(permit, [clientId]);
    const { id, accountId } = await tx.one(sql.type(inserted)`
      with account as (insert into accounts (channel, name) values ('pass', ${name ?? null}) returning id)
      insert into passes (account_id, client_id, number_hash, pin_hash, tries_left, created_by, expires_at)
      select id, ${clientId}, decode(${numberHash}, 'hex'), decode(${pinHash(pin)}, 'hex'),
        ${policy.wrongPins}, ${permit.actor}, now() + ${milliseconds(policy.ttl)}
      from account
      returning id, account_id
    `);
    const pass = (await findPass(tx, permit, id))!;
    const details = { passId: id, expiresAt: pass.expiresAt.toISOString() };
    await recordEvents(tx, [{ type: 'pass-made', clientId, accountId, ...permit.acting, details }]);
    return { ...pass, url: publicUrl + passPath(number), pin };
  });
}
