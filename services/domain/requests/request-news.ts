// What a notice or a reminder of requests says, for any channel to word.
import type { Queries } from '../../platform/postgres/database.ts';
import { accountStanding } from '../directory/account-standing.ts';
import type { NewEvent } from '../journal/events.ts';
import { idsToTellOf, NEWS_EVENTS, type NewsRequest } from '../notices/document-news.ts';
import type { Notice } from '../notices/lease-notices.ts';
import type { Outcome } from '../notices/settle-notices.ts';
import { isOwed, readAccountRequests, type AccountRequest } from './account-requests.ts';
import { itemEvent, type ItemKey } from './items.ts';

export interface RequestNews {
  /** Each has only the items to tell of. With `namesHidden`, show none of their words. Never empty. */
  requests: AccountRequest[];
  namesHidden: boolean;
  /** The account serves several clients, so each request must say whose it is. */
  nameClients: boolean;
  covers: Notice[];
  eventOf: (notice: Notice, outcome: Exclude<Outcome, 'dropped'>) => NewEvent;
}

/** Leaves out what was answered while the notices waited. Undefined if nothing is left. */
export async function readRequestNews(
  db: Queries,
  { kind, accountId, notices, policy }: NewsRequest,
): Promise<RequestNews | undefined> {
  const ids = new Set(await idsToTellOf(db, kind, notices));
  const requests = (await readAccountRequests(db, accountId, [...ids]))
    .map((each) => ({
      ...each,
      items: each.items.filter((item) => ids.has(item.id) && isOwed(item)),
    }))
    .filter(({ items }) => items.length > 0);
  if (requests.length === 0) return undefined;
  const keys = new Map<string | null, Omit<ItemKey, 'state'>>(
    requests.flatMap(({ id: requestId, clientId, items }) =>
      items.map(({ id }) => [id, { id, requestId, clientId }] as const),
    ),
  );
  return {
    requests,
    namesHidden: policy.hideNames,
    nameClients: (await accountStanding(db, accountId)).clientCount > 1,
    covers: notices.filter(({ documentId }) => keys.has(documentId)),
    eventOf: ({ documentId }, outcome) =>
      itemEvent(NEWS_EVENTS[kind][outcome], keys.get(documentId)!, { accountId }),
  };
}
