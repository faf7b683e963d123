import type { Link } from '../link.ts';
import { whyNotFree } from '../rules/refusal.ts';
import { isSentWithGap } from '../rules/sent.ts';

/** The reasons for which a link can no longer be claimed, as the account is told them. */
export const ENDINGS = [
  /** The server handed over every byte. */
  'sent',
  /** The last byte was released, so the file may be out, but not every byte is on record. */
  'used',
  'expired',
  'exhausted',
  'replaced',
  'restored',
  /** The document is gone, or the account lost access to it. prospect.ts tells which. */
  'withdrawn',
] as const;
export type Ending = (typeof ENDINGS)[number];

/** Whether a bundle's link was revoked because the account lost a document in it. */
export const hasLostDocument = ({ bundle, revokedReason }: Link): boolean =>
  bundle !== null && ['recalled', 'unchosen', 'retention'].includes(revokedReason ?? '');

/** Undefined while the link is free, or busy and so may be free again. */
export function endingOf(link: Link): Ending | undefined {
  const reason = whyNotFree(link);
  if (reason === 'spent') return link.sentAt === null || isSentWithGap(link) ? 'used' : 'sent';
  if (reason === 'expired' || reason === 'exhausted') return reason;
  if (reason !== 'revoked') return undefined;
  if (link.revokedReason === 'reissued') return 'replaced';
  return link.revokedReason === 'restored' ? 'restored' : 'withdrawn';
}
