import { z } from 'zod';
import { duration } from '../../platform/quantities.ts';

/** `policies/invitations.yaml` */
export const invitationsPolicy = z.strictObject({
  version: z.literal(1),
  ttl: duration(),
  staffTtl: duration(),
  guessLimit: z.strictObject({ count: z.int().min(1), per: duration() }),
});
export type InvitationsPolicy = z.output<typeof invitationsPolicy>;
