import { may } from '../../../domain/access/principal.ts';
import type { SavedRules } from '../../../domain/batches/saved-rules.ts';
import { plain } from '../../../domain/matching/words.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { at, type Reader, type View, type Visit } from '../page.ts';
import {
  card,
  choice,
  fold,
  heading,
  notice,
  PAGE_ROWS,
  pager,
  searchBox,
  table,
  textField,
  time,
  type Column,
} from '../parts.ts';
import { clientLabel } from './client-label.ts';
import { RULES_WORDING } from './rules-wording.ts';

type Saved = SavedRules['patterns' | 'folderNames'][number];

export function rulesInBrief({ language }: Reader): Html {
  const words = RULES_WORDING[language];
  return html`<h2>${words.howTitle}</h2><ul class="rules">${words.how.map((rule) => html`<li>${rule}</li>`)}</ul><p class="soft">${words.otherwise}</p>`;
}

export function patternField({ language }: Visit): Html {
  const words = RULES_WORDING[language];
  return textField({
    label: words.pattern,
    name: 'pattern',
    hint: words.patternHint,
    attributes: html`required autocapitalize="off" spellcheck="false"`,
  });
}

function savedColumns(visit: Visit): Column<Saved>[] {
  const words = RULES_WORDING[visit.language];
  const forget = (rule: Saved): Html =>
    postForm(
      visit,
      at`/batches/rules/${rule.id}/forget`,
      html`<button class="quiet" aria-label="${words.forget}: ${'name' in rule ? rule.name : rule.pattern}">${words.forget}</button>`,
    );
  return [
    [
      words.savedBy,
      (rule) => html`${time(visit, rule.createdAt)}<small>${rule.createdByName}</small>`,
    ],
    ['', (rule) => rule.changeable && forget(rule)],
  ];
}

function patternsCard(visit: Visit, { patterns }: SavedRules): Html {
  const words = RULES_WORDING[visit.language];
  const list = table(
    patterns,
    [[words.pattern, ({ pattern }) => html`<code>${pattern}</code>`], ...savedColumns(visit)],
    words.noPatterns,
  );
  const fields = html`${patternField(visit)}<button>${words.addPattern}</button>`;
  const adding = may(visit.staff, 'set-rules')
    ? postForm(visit, at`/batches/rules`, fields, html`class="below"`)
    : may(visit.staff, 'send') && html`<p class="soft">${words.officeOnly}</p>`;
  return card(words.patterns, [list, adding]);
}

function nameForm(visit: Visit): Html {
  const { language, staff } = visit;
  const words = RULES_WORDING[language];
  const attributes = html`required maxlength="300"`;
  const fields = html`<div class="row">${textField({ label: words.name, name: 'name', attributes })}
${textField({ label: words.clientCode, name: 'client' })}</div>
${may(staff, 'set-rules') && choice('checkbox', 'nobody', 'true', words.isNobodys)}
<button>${words.confirm}</button>`;
  return fold(words.addName, postForm(visit, at`/batches/rules`, fields));
}

function namesCard(visit: Visit, { folderNames }: SavedRules): Html {
  const words = RULES_WORDING[visit.language];
  const sought = plain(visit.query.q ?? '').split(' ');
  const found = folderNames.filter(({ name, client, clientName }) => {
    const text = plain([name, client, clientName].join(' '));
    return sought.every((word) => text.includes(word));
  });
  const start = Math.max(0, Math.trunc(Number(visit.query.after)) || 0);
  const end = start + PAGE_ROWS;
  const list = table(
    found.slice(start, end),
    [
      [
        words.name,
        ({ name, byLimited }) =>
          html`${name}${byLimited && html`<small>${words.byLimited}</small>`}`,
      ],
      [
        visit.words.client,
        ({ client, clientName }) =>
          client
            ? html`<a href="${at`/clients/${client}`}">${clientLabel(clientName, client)}</a>`
            : words.nobody,
      ],
      ...savedColumns(visit),
    ],
    folderNames.length > 0 ? visit.words.nothingFound : words.noNames,
  );
  return card(`${words.names}: ${folderNames.length}`, [
    folderNames.length > 0 && searchBox(visit, words.findName),
    list,
    pager(visit, end < found.length ? String(end) : null),
    visit.may('saveMatchingRules') && nameForm(visit),
  ]);
}

export async function rulesView(visit: Visit): Promise<View> {
  const words = RULES_WORDING[visit.language];
  const rules = await visit.call('listMatchingRules');
  const { done } = visit.query;
  return {
    title: words.title,
    assets: ['batches.css'],
    content: html`${heading(words.title)}${done && notice('good', done === 'forgotten' ? words.forgotten : visit.words.saved)}
${card(null, rulesInBrief(visit))}${patternsCard(visit, rules)}${namesCard(visit, rules)}`,
  };
}
