import { html, type Content, type Html } from '../../platform/text/html.ts';
import type { Refusal, Visit } from './page.ts';
import { faultSentences, refusalText } from './refusal-text.ts';
import { hasFieldOf, retype } from './retype.ts';

const REFUSAL_ID = html`id="refusal"`;
/** They report the last action, and would stand beside the refusal of the next. */
const REPORTS = ['done', 'sent'];

export const showsRefusal = (content: Content): boolean =>
  html`${content}`.markup.includes(REFUSAL_ID.markup);

/** It takes the focus, which brings it into view and has a screen reader say it. */
export const refusalNotice = (text: string): Html =>
  html`<div class="notice bad" role="alert" ${REFUSAL_ID} tabindex="-1" autofocus>${text}</div>`;

function formText(visit: Visit, { problem, action }: Refusal): string {
  if (action !== null) return refusalText(visit, problem);
  const faults = faultSentences(visit, problem).join(' ') || refusalText(visit, problem);
  return `${faults} ${visit.words.unfiltered}`;
}

/** If this is the form that was refused, it says why and holds what was typed. */
function fieldsOf(visit: Visit, action: string | null, content: Content): Html {
  const { refusal } = visit;
  const fields = html`${content}`;
  if (refusal?.action !== action || !hasFieldOf(fields, refusal.typed)) return fields;
  return html`${refusalNotice(formText(visit, refusal))}${retype(fields, refusal.typed)}`;
}

/** Every POST needs this form, for its token and for the page that a refusal is to keep. */
export function postForm(visit: Visit, action: string, content: Content, attributes?: Html): Html {
  const page = new URL(visit.url);
  for (const name of REPORTS) page.searchParams.delete(name);
  return html`<form method="post" action="${action}" ${attributes}><input type="hidden" name="token" value="${visit.formToken}"><input type="hidden" name="page" value="${page.pathname + page.search}">${fieldsOf(visit, action, content)}</form>`;
}

/** A GET form over the present page. Its fields arrive in `query`. */
export function filterForm(visit: Visit, content: Content, classes = ''): Html {
  return html`<form class="${`row ${classes}`.trim()}" role="search" action="${visit.url.pathname}">${fieldsOf(visit, null, content)}</form>`;
}
