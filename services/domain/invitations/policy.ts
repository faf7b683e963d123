import { z } from 'zod';
import { duration } from '../../platform/config/quantities.ts';

/** `policies/invitations.yaml` */
export const invitationsPolicy = z.strictObject({
  version: z.literal(1),
  ttl: duration(),
  staffTtl: duration(),
  guessLimit: z.strictObject({ count: z.int().min(1), per: duration() }),
  phoneCountry: z
    .string()
    .toUpperCase()
    .regex(/^[A-Z]{2}$/, 'expected the two letters of a country, such as RU, KZ or GB'),
});
export type InvitationsPolicy = z.output<typeof invitationsPolicy>;
