import type { SubscriptionRecord } from '../../../domain/subscriptions/subscription-records.ts';
import { Html, html, type Content } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { actorWords } from '../journal/events-table.ts';
import { SUBSCRIPTION_WORDING } from './wording.ts';
import { at, type View, type Visit } from '../page.ts';
import {
  badge,
  card,
  confirmation,
  facts,
  heading,
  notice,
  PAGE_ROWS,
  pager,
  table,
  time,
  type Tone,
} from '../parts.ts';

const TONES: Record<SubscriptionRecord['state'], Tone> = {
  active: 'good',
  failing: 'warn',
  held: 'plain',
  disabled: 'bad',
};

export const subscriptionsLink = ({ language }: Visit): Html =>
  html`<a class="button secondary" href="${at`/subscriptions`}">${SUBSCRIPTION_WORDING[language].title}</a>`;

export const stateBadge = ({ language }: Visit, { state }: SubscriptionRecord): Html =>
  badge(TONES[state], SUBSCRIPTION_WORDING[language].states[state]);

export const makerOf = (visit: Visit, made: SubscriptionRecord): Html =>
  html`${actorWords(visit, made.createdBy, made.createdByName)}<small>${time(visit, made.createdAt)}</small>`;

async function attemptsCard(visit: Visit): Promise<Html> {
  const { call, params, query, language } = visit;
  const words = SUBSCRIPTION_WORDING[language];
  const { attempts, next } = await call('listSubscriptionAttempts', {
    params,
    query: { after: query.after, limit: PAGE_ROWS },
  });
  const rows = table(
    attempts,
    [
      [visit.words.when, (attempt) => time(visit, attempt.at)],
      [words.event, ({ type, event }) => html`<code>${type}</code><small>${event}</small>`],
      [
        words.outcome,
        ({ outcome, status, durationMs }) =>
          html`${badge(outcome === 'accepted' ? 'good' : 'bad', words.outcomes[outcome])}<small>${status && `HTTP ${status} · `}${words.duration(durationMs)}</small>`,
      ],
    ],
    words.noAttempts,
  );
  return card(words.attempts, [rows, pager(visit, next)]);
}

export async function subscriptionView(visit: Visit): Promise<View> {
  const words = SUBSCRIPTION_WORDING[visit.language];
  const subscription = await visit.call('getSubscription', { params: visit.params });
  const { id, url, types, disabledReason, failingSince, waiting, givenUp } = subscription;
  const retry = html`<button>${disabledReason ? words.enable : words.retry}</button>`;
  const actions = html`${(disabledReason || waiting + givenUp > 0) && postForm(visit, at`/subscriptions/${id}/retry`, retry)}
<a class="button secondary" href="${at`/subscriptions/${id}/remove`}">${words.remove}</a>`;
  const rows: [string, Content][] = [
    [words.url, html`<code>${url}</code>`],
    [words.types, types ? html`<code>${types.join(', ')}</code>` : words.allTypes],
    [words.state, stateBadge(visit, subscription)],
    [words.waiting, String(waiting)],
    [words.givenUp, String(givenUp)],
    [words.createdBy, makerOf(visit, subscription)],
  ];
  if (failingSince) rows.splice(3, 0, [words.failingSince, time(visit, failingSince)]);
  return {
    title: subscription.host,
    content: html`${heading(subscription.host, actions)}
${disabledReason ? notice('warn', words.disabledReasons[disabledReason]) : visit.query.done && notice('good', words.retried)}
${card(null, facts(rows))}${await attemptsCard(visit)}`,
  };
}

export async function removalView(visit: Visit): Promise<View> {
  const words = SUBSCRIPTION_WORDING[visit.language];
  const { id, url } = await visit.call('getSubscription', { params: visit.params });
  return confirmation(visit, {
    title: words.removeTitle,
    content: html`<p><code>${url}</code></p><p>${words.removeTerms}</p>`,
    yes: words.remove,
    back: at`/subscriptions/${id}`,
  });
}
