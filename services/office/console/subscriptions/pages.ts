import { EVENT_WORDING } from '../../../domain/journal/event-wording.ts';
import { EVENT_TYPES } from '../../../domain/journal/events.ts';
import { html } from '../../../platform/text/html.ts';
import { Problem } from '../../problems.ts';
import { at, type ConsolePage, type Reply, type View, type Visit } from '../page.ts';
import { card, choice, heading, pager, table, textField } from '../parts.ts';
import { refused } from '../refusals.ts';
import { secretForm } from '../secrets/secret-form.ts';
import { goneView, secretView } from '../secrets/secret-view.ts';
import type { Made } from '../secrets/session-secrets.ts';
import { makerOf, removalView, stateBadge, subscriptionView } from './subscription-page.ts';
import { SUBSCRIPTION_WORDING } from './wording.ts';

async function listView(visit: Visit): Promise<View> {
  const words = SUBSCRIPTION_WORDING[visit.language];
  const { subscriptions, next } = await visit.call('listSubscriptions', {
    query: { after: visit.query.after },
  });
  const list = table(
    subscriptions,
    [
      [words.url, (each) => html`<a href="${at`/subscriptions/${each.id}`}">${each.host}</a>`],
      [words.state, (each) => stateBadge(visit, each)],
      [words.waiting, ({ waiting }) => String(waiting)],
      [words.givenUp, ({ givenUp }) => String(givenUp)],
      [words.createdBy, (each) => makerOf(visit, each)],
    ],
    words.none,
  );
  const add = html`<a class="button" href="${at`/subscriptions/new`}">${words.add}</a>`;
  return {
    title: words.title,
    content: html`${heading(words.title, add)}<p class="soft">${words.about}</p>${card(null, [list, pager(visit, next)])}`,
  };
}

function newView(visit: Visit): View {
  const words = SUBSCRIPTION_WORDING[visit.language];
  const boxes = EVENT_TYPES.map((type) =>
    choice(
      'checkbox',
      'types',
      type,
      html`${EVENT_WORDING[visit.language][type]} <small>${type}</small>`,
    ),
  );
  const attributes = html`required type="url" maxlength="2000"`;
  const fields = html`${textField({ label: words.url, name: 'url', hint: words.urlHint, attributes })}
<fieldset><legend>${words.types}</legend><small>${words.typesHint}</small><div class="tick-list">${boxes}</div></fieldset>
<div class="actions"><button>${words.create}</button><a class="button secondary" href="${at`/subscriptions`}">${visit.words.cancel}</a></div>`;
  return {
    title: words.add,
    content: html`<section class="card narrow"><h1>${words.add}</h1><p>${words.terms}</p>
${secretForm(visit, at`/subscriptions`, fields)}</section>`,
  };
}

function add(visit: Visit): Promise<Reply> {
  const types = visit.form.getAll('types');
  const body = { url: visit.form.get('url'), types: types.length > 0 ? types : null };
  return visit.secrets.makeOnce(visit, async (call) => ({
    kind: 'subscription',
    ...(await call('addSubscription', { body })),
  }));
}

export async function signingSecretView(
  visit: Visit,
  { id, secret }: Extract<Made, { kind: 'subscription' }>,
  shownUntil: Date,
): Promise<View> {
  const words = SUBSCRIPTION_WORDING[visit.language];
  const found = await visit.call('getSubscription', { params: { id } }).catch(refused);
  if (found instanceof Problem) return goneView(visit, words.secretGone, at`/subscriptions`);
  return secretView(visit, shownUntil, {
    title: words.secretTitle,
    terms: words.secretTerms,
    secret,
    back: at`/subscriptions/${id}`,
  });
}

const GET = { method: 'get', right: 'subscribe' } as const;
const POST = { method: 'post', right: 'subscribe' } as const;

export const subscriptionPages: ConsolePage[] = [
  { ...GET, path: '/subscriptions', handle: listView },
  { ...GET, path: '/subscriptions/new', handle: newView },
  { ...POST, path: '/subscriptions', handle: add },
  { ...GET, path: '/subscriptions/{id}', handle: subscriptionView },
  {
    ...POST,
    path: '/subscriptions/{id}/retry',
    async handle({ call, params }) {
      const { id } = await call('retrySubscription', { params });
      return { redirect: at`/subscriptions/${id}?done=retried` };
    },
  },
  { ...GET, path: '/subscriptions/{id}/remove', handle: removalView },
  {
    ...POST,
    path: '/subscriptions/{id}/remove',
    async handle({ call, params }) {
      await call('removeSubscription', { params });
      return { redirect: at`/subscriptions` };
    },
  },
];
