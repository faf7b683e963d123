import type { BoundAccount } from '../../../domain/directory/client-accounts.ts';
import { MAX_CHOSEN } from '../../../domain/documents/chosen-accounts.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { accountLabel } from '../clients/accounts.ts';
import type { Reader, Visit } from '../page.ts';
import { choice } from '../parts.ts';
import { DOCUMENT_WORDING } from './wording.ts';

/** Accounts' numbers. Null is all of the client's accounts. */
export type Audience = readonly number[] | null;

/** Whom a document is for. `audience.js` among the view's assets keeps the two parts in step. */
export function audienceFields(
  reader: Reader,
  accounts: readonly BoundAccount[],
  chosen: Audience,
): Html {
  const words = DOCUMENT_WORDING[reader.language];
  const boxes = accounts.map((bound) =>
    choice(
      'checkbox',
      'accounts',
      bound.account,
      accountLabel(reader, bound),
      chosen?.includes(bound.account),
    ),
  );
  return html`<fieldset data-audience="${JSON.stringify({ only: words.only, unclear: words.unclear.nobody })}"><legend>${words.audience}</legend>
${choice('radio', 'audience', 'all', words.allAccounts, chosen === null)}
${choice('radio', 'audience', 'chosen', words.onlyTicked, chosen !== null)}
<div class="nested">${boxes}</div></fieldset>`;
}

/** A choice that could be read two ways is refused, and never taken for "everybody". */
export function postedAudience({
  form,
  language,
}: Visit): { chosen: Audience } | { unclear: string } {
  const { unclear } = DOCUMENT_WORDING[language];
  const ticked = form.getAll('accounts').flatMap((ids) => ids.split(',').map(Number));
  const audience = form.get('audience');
  if (ticked.length > MAX_CHOSEN) return { unclear: unclear.tooMany(MAX_CHOSEN) };
  if (ticked.length > 0) return audience === 'all' ? { unclear: unclear.both } : { chosen: ticked };
  return audience === 'all' || audience === null ? { chosen: null } : { unclear: unclear.nobody };
}

/** `present` are the accounts that are bound now, each with its words. */
export function audienceWords(
  { language }: Reader,
  chosen: Audience,
  present: ReadonlyMap<number | null, Content>,
): Content {
  const words = DOCUMENT_WORDING[language];
  if (chosen === null) return words.allAccounts;
  const names = chosen.map((id) => html`<div>${present.get(id) ?? words.notBound(id)}</div>`);
  return [words.onlyThese, chosen.length > 0 ? names : ' —'];
}
