import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { IS_OUTSTANDING } from './invitation-state.ts';

export interface Cancellation extends Partial<Acting> {
  reason:
    'cancelled' | 'renewed' | 'unbound' | 'maker-left' | 'maker-lost-right' | 'member-removed';
}

const cancelledRow = z.object({
  id: z.string(),
  clientId: z.string().nullable(),
  staffId: z.string().nullable(),
  name: z.string().nullable(),
  phone: z.string().nullable(),
  email: z.string().nullable(),
  barredIds: z.array(z.int()),
});

/** Ends the unused invitations `i` that meet a condition, which has to say whose they are. */
export async function cancelInvitations(
  tx: Queries,
  condition: FragmentSqlToken,
  cancellation: Cancellation,
): Promise<readonly z.output<typeof cancelledRow>[]> {
  const cancelled = await tx.any(sql.type(cancelledRow)`
    update invitations i set cancelled_at = now(), renewed = ${cancellation.reason === 'renewed'}
    where ${IS_OUTSTANDING} and ${condition}
    returning id, client_id, staff_id, name, phone, to_json(barred_ids) as barred_ids,
      (select email from accounts where id = i.mailed_to) as email
  `);
  await recordEvents(
    tx,
    cancelled.map(({ id, clientId, staffId }) => ({
      type: 'invitation-cancelled',
      clientId,
      ...cancellation,
      details: { invitationId: id, ...(staffId && { staffId }) },
    })),
  );
  return cancelled;
}
