import { z } from 'zod';
import type { Principal } from '../../domain/access/principal.ts';
import { EVENT_TYPES } from '../../domain/journal/events.ts';
import { plainName } from '../../domain/plain-name.ts';
import {
  addSubscription,
  MAX_SUBSCRIPTIONS_EACH,
  removeSubscription,
  retrySubscription,
} from '../../domain/subscriptions/manage-subscriptions.ts';
import {
  attemptRecord,
  findSubscription,
  listAttempts,
  listSubscriptions,
  subscriptionRecord,
  type SubscriptionRecord,
} from '../../domain/subscriptions/subscription-records.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { operation } from '../operation.ts';
import { invalid, Problem } from '../problems.ts';
import { byId, next, pageQuery, serialNumber, uuid } from './fields.ts';

const unknownSubscription = (id: string): Problem =>
  new Problem('unknown-subscription', `No subscription has the id ${id}.`);

async function requireSubscription(
  db: Queries,
  reader: Principal,
  id: string,
): Promise<SubscriptionRecord> {
  const found = await findSubscription(db, reader, id);
  if (!found) throw unknownSubscription(id);
  return found;
}

export const subscriptionOperations = [
  operation({
    id: 'addSubscription',
    summary: "Have the journal's new events posted to a URL, as Standard Webhooks",
    method: 'post',
    path: '/subscriptions',
    right: 'subscribe',
    body: z.strictObject({
      url: plainName.max(2_000).describe('An https address on the public internet.'),
      types: z
        .array(z.enum(EVENT_TYPES))
        .min(1, 'is empty; leave it out for every type')
        .max(EVENT_TYPES.length)
        .nullable()
        .default(null)
        .describe('Null is every type.'),
    }),
    status: 201,
    answersSecret: true,
    answer: subscriptionRecord.extend({
      secret: z.string().describe('`whsec_…`, to verify the signatures with. Shown only here.'),
    }),
    problems: ['too-many-subscriptions'],
    async handle({ body, permit }, parts) {
      // Few offices subscribe, and the others need not hold the guard's tables.
      const { endpointFault } = await import('../../domain/subscriptions/endpoint-url.ts');
      const fault = await endpointFault(body.url, parts.endpointRules);
      if (fault) throw invalid('url', `url: ${fault}.`);
      const added = await addSubscription(parts, permit, body);
      if (added === 'too-many') {
        throw new Problem(
          'too-many-subscriptions',
          `A member or a key may have ${MAX_SUBSCRIPTIONS_EACH} subscriptions. Delete one first.`,
        );
      }
      return { ...(await requireSubscription(parts.database, permit, added.id)), ...added };
    },
  }),
  operation({
    id: 'listSubscriptions',
    summary: "List one's own subscriptions, or all of them to whoever manages keys",
    method: 'get',
    path: '/subscriptions',
    right: 'subscribe',
    query: pageQuery(uuid),
    status: 200,
    answer: z.object({ subscriptions: z.array(subscriptionRecord), next }),
    async handle({ query, permit }, { database }) {
      const { items, next } = await listSubscriptions(database, permit, query);
      return { subscriptions: items, next };
    },
  }),
  operation({
    id: 'getSubscription',
    summary: 'Get a subscription',
    method: 'get',
    path: '/subscriptions/{id}',
    right: 'subscribe',
    params: byId,
    status: 200,
    answer: subscriptionRecord,
    problems: ['unknown-subscription'],
    handle: ({ params: { id }, permit }, { database }) => requireSubscription(database, permit, id),
  }),
  operation({
    id: 'listSubscriptionAttempts',
    summary: "List a subscription's latest attempts, newest first",
    method: 'get',
    path: '/subscriptions/{id}/attempts',
    right: 'subscribe',
    params: byId,
    query: pageQuery(serialNumber),
    status: 200,
    answer: z.object({ attempts: z.array(attemptRecord), next }),
    problems: ['unknown-subscription'],
    async handle({ params: { id }, query, permit }, { database }) {
      await requireSubscription(database, permit, id);
      const { items, next } = await listAttempts(database, permit, id, query);
      return { attempts: items, next };
    },
  }),
  operation({
    id: 'retrySubscription',
    summary: 'Enable a subscription, and send now what has failed or was given up',
    method: 'post',
    path: '/subscriptions/{id}/retry',
    right: 'subscribe',
    params: byId,
    status: 200,
    answer: subscriptionRecord,
    problems: ['unknown-subscription'],
    async handle({ params: { id }, permit }, { database }) {
      await retrySubscription(database, permit, id);
      return requireSubscription(database, permit, id);
    },
  }),
  operation({
    id: 'removeSubscription',
    summary: 'Delete a subscription, with its queue and its log',
    method: 'delete',
    path: '/subscriptions/{id}',
    right: 'subscribe',
    params: byId,
    status: 204,
    problems: ['unknown-subscription'],
    async handle({ params: { id }, permit }, { database }) {
      if (!(await removeSubscription(database, permit, id))) throw unknownSubscription(id);
    },
  }),
];
