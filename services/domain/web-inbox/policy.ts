import { z } from 'zod';
import { duration } from '../../platform/config/quantities.ts';

/** `policies/inbox.yaml` */
export const inboxPolicy = z.strictObject({
  version: z.literal(1),
  session: z.strictObject({ idle: duration('1s', '1d'), longest: duration('1s', '7d') }),
  signInLinkTtl: duration('1s', '1d'),
  knownBrowserTtl: duration('0s', '365d'),
  pass: z.strictObject({ ttl: duration('1s', '90d'), wrongPins: z.int().min(1).max(20) }),
});
export type InboxPolicy = z.output<typeof inboxPolicy>;
