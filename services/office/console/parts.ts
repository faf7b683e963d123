import { html, type Content, type Html } from '../../platform/text/html.ts';
import { filterForm, postForm, showsRefusal } from './forms.ts';
import type { Reader, Visit } from './page.ts';

export const PAGE_ROWS = 50;

export type Tone = 'plain' | 'good' | 'warn' | 'bad';

export interface Field {
  label: string;
  name: string;
  value?: string | null | undefined;
  hint?: string;
  /** Such as html`required type="date"`. */
  attributes?: Html;
}

export function textField({ label, name, value, hint, attributes }: Field): Html {
  return html`<label class="field"><span>${label}</span><input name="${name}" value="${value}" autocomplete="off" ${attributes}>${hint && html`<small>${hint}</small>`}</label>`;
}

/** `options` maps each value to its words. */
export function selectField(
  { label, name, value, hint }: Field,
  options: Record<string, string>,
): Html {
  const choices = Object.entries(options).map(
    ([key, text]) =>
      html`<option value="${key}"${key === value && html` selected`}>${text}</option>`,
  );
  return html`<label class="field"><span>${label}</span><select name="${name}">${choices}</select>${hint && html`<small>${hint}</small>`}</label>`;
}

export function hidden(name: string, value: string | null | undefined): Html {
  return html`<input type="hidden" name="${name}" value="${value}">`;
}

export function choice(
  type: 'checkbox' | 'radio',
  name: string,
  value: string | number,
  label: Content,
  isChecked = false,
): Html {
  return html`<label class="choice"><input type="${type}" name="${name}" value="${value}"${isChecked && html` checked`}><span>${label}</span></label>`;
}

/** A part of a card, or a whole card, that opens on a press. A refused form in it opens it too. */
export function fold(summary: string, content: Content, look: 'fold' | 'card' = 'fold'): Html {
  return html`<details class="${look}"${showsRefusal(content) && html` open`}><summary>${summary}</summary>${content}</details>`;
}

/** Its text arrives as `query.q`. */
export function searchBox(visit: Visit, label: string, more?: Content): Html {
  const attributes = html`type="search" maxlength="200"`;
  const field = textField({ label, name: 'q', value: visit.query.q, attributes });
  return filterForm(visit, [
    field,
    more,
    html`<button class="secondary">${visit.words.find}</button>`,
  ]);
}

export type Column<Row> = [heading: string, cell: (row: Row) => Content];

/** On a phone each row becomes a card, with the headings beside the values. */
export function table<Row>(rows: readonly Row[], columns: Column<Row>[], empty: string): Html {
  if (rows.length === 0) return html`<p class="empty">${empty}</p>`;
  const headings = columns.map(([heading]) =>
    heading ? html`<th scope="col">${heading}</th>` : html`<td></td>`,
  );
  const cells = (row: Row): Html[] =>
    columns.map(
      ([heading, cell]) => html`<td data-label="${heading}"><div>${cell(row)}</div></td>`,
    );
  return html`<table><thead><tr>${headings}</tr></thead><tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>\n`)}</tbody></table>`;
}

/** Leads to the page after this one, whose cursor arrives as `query.after`. Filters are kept. */
export function pager({ url, query, words }: Visit, next: string | null): Html {
  if (!next && !query.after) return html``;
  const page = (after: string | null): string => {
    const search = new URLSearchParams(url.search);
    search.delete('done');
    if (after) search.set('after', after);
    else search.delete('after');
    return `${url.pathname}?${search.toString()}`;
  };
  return html`<nav class="pager" aria-label="${words.pages}">
${query.after && html`<a class="button secondary" href="${page(null)}">${words.firstPage}</a>`}
${next && html`<a class="button secondary" rel="next" href="${page(next)}">${words.nextPage}</a>`}
</nav>`;
}

export function facts(rows: [term: string, value: Content][]): Html {
  return html`<dl class="facts">${rows.map(([term, value]) => html`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;
}

export function notice(tone: Tone, content: Content): Html {
  return html`<div class="notice ${tone}" role="${tone === 'bad' ? 'alert' : 'status'}">${content}</div>`;
}

export function badge(tone: Tone, text: string): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function time({ formats }: Reader, instant: Date | null): Html {
  return instant
    ? html`<time datetime="${instant.toISOString()}">${formats.time(instant)}</time>`
    : html`—`;
}

/** A page's `<h1>`, with its buttons beside it. */
export function heading(title: Content, actions?: Content): Html {
  return html`<div class="heading"><h1>${title}</h1><div class="actions">${actions}</div></div>`;
}

export function card(title: string | null, content: Content): Html {
  return html`<section class="card">${title && html`<h2>${title}</h2>`}${content}</section>`;
}

/** These two need `buttons.js` among the view's assets. */
export function printButton({ words }: Reader): Html {
  return html`<button type="button" data-print hidden>${words.print}</button>`;
}

export function copyButton({ words }: Reader, text: string): Html {
  return html`<button type="button" class="secondary" aria-live="polite" data-copy="${text}" data-copied="${words.copied}" hidden>${words.copy}</button>`;
}

export interface Question {
  title: string;
  /** What will happen, and to whom. */
  content: Content;
  /** The words on the button. */
  yes: string;
  back: string;
}

/** The GET before a step that cannot be undone. It posts to its own path. */
export function confirmation(
  visit: Visit,
  { title, content, yes, back }: Question,
): { title: string; content: Html } {
  const buttons = html`<div class="actions"><button class="danger">${yes}</button><a class="button secondary" href="${back}">${visit.words.cancel}</a></div>`;
  return {
    title,
    content: html`<section class="card narrow"><h1>${title}</h1>${postForm(visit, visit.url.pathname, [content, buttons])}</section>`,
  };
}
