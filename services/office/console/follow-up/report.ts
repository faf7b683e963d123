// An action returns to the page that it was taken on, which then says what came of it.
import type { Reminding } from '../../../domain/reminders/remind-now.ts';
import { REMINDING_WORDING } from '../../../domain/reminders/reminding-wording.ts';
import type { Html } from '../../../platform/text/html.ts';
import { pageOfConsole, type Reply, type Visit } from '../page.ts';
import { notice } from '../parts.ts';
import { FOLLOW_UP_WORDING } from './wording.ts';

type Outcome = Reminding['outcome'] | keyof typeof FOLLOW_UP_WORDING.en.done;

export function backWith({ form, url }: Visit, outcome: Outcome): Reply {
  const page = new URL(pageOfConsole(form.get('page')), url.origin);
  page.searchParams.set('done', outcome);
  return { redirect: pageOfConsole(page.pathname + page.search) };
}

export function followUpReport({ query: { done }, language }: Visit): Html | undefined {
  const find = (texts: Record<string, string>): string | undefined =>
    done && Object.hasOwn(texts, done) ? texts[done] : undefined;
  const [action, reminder] = [
    find(FOLLOW_UP_WORDING[language].done),
    find(REMINDING_WORDING[language]),
  ];
  if (action) return notice('good', action);
  return reminder ? notice(done === 'queued' ? 'good' : 'warn', reminder) : undefined;
}
