import type { Link } from '../link.ts';
import { whyNotFree } from '../rules/refusal.ts';
import { isSentWithGap } from '../rules/sent.ts';

/** Why a link takes no more claims, in the distinctions that its owner is told of. */
export const ENDINGS = [
  /** The server handed over every byte. */
  'sent',
  /** The last byte was released, so the file may be out, but not every byte is on record. */
  'used',
  'expired',
  'exhausted',
  'replaced',
  'restored',
  /** The document or the right to it went. The link's prospect says how that stands now. */
  'withdrawn',
] as const;
export type Ending = (typeof ENDINGS)[number];

/** Undefined while the link is free, or busy and so may be free again. */
export function endingOf(link: Link): Ending | undefined {
  const reason = whyNotFree(link);
  if (reason === 'spent') return link.sentAt === null || isSentWithGap(link) ? 'used' : 'sent';
  if (reason === 'expired' || reason === 'exhausted') return reason;
  if (reason !== 'revoked') return undefined;
  if (link.revokedReason === 'reissued') return 'replaced';
  return link.revokedReason === 'restored' ? 'restored' : 'withdrawn';
}
