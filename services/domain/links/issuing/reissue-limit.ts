// The reissue limit is per account and document. A bundle counts for each document in it, and is
// refused while any of them is at the limit.
import type { LinkTerms } from '../policy.ts';
import type { Succession } from './insert-link.ts';
import type { DocumentHistory } from './link-history.ts';

/** A document's first link is free, and so is one whose forerunner never reached the account. */
const wouldCount = ({ message }: DocumentHistory): boolean => message === 'delivered';

export interface ReachedLimit {
  documentIds: string[];
  /** When all of them can have another link, and the last link of the one that waits longest. */
  until: number | null;
  linkId: number;
}

export function limitOf(
  documents: readonly DocumentHistory[],
  { reissueCount }: LinkTerms,
): ReachedLimit | undefined {
  const untilOf = ({ countedUntil }: DocumentHistory): number | null =>
    countedUntil[reissueCount - 1] ?? null;
  const reached = documents
    .filter((each) => wouldCount(each) && each.countedUntil.length >= reissueCount)
    .sort((a, b) => (untilOf(b) ?? 0) - (untilOf(a) ?? 0));
  const [longest] = reached;
  if (!longest) return undefined;
  const documentIds = reached.map(({ documentId }) => documentId);
  return { documentIds, until: untilOf(longest), linkId: longest.previousId! };
}

export function successionOf(history: DocumentHistory, terms: LinkTerms, now: number): Succession {
  const { documentId, previousId, countedUntil } = history;
  const counted = wouldCount(history);
  const counting = counted ? [now + terms.reissueWindowMs, ...countedUntil] : countedUntil;
  return { documentId, previousId, counted, nextLinkAt: counting[terms.reissueCount - 1] ?? null };
}
