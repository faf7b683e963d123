import type { BoundAccount } from '../../../domain/directory/client-accounts.ts';
import type { DocumentRecord } from '../../../domain/documents/document-records.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { accountLabel } from '../clients/accounts.ts';
import { postForm } from '../forms.ts';
import { at, type Visit } from '../page.ts';
import { card, fold, notice } from '../parts.ts';
import { audienceFields, audienceWords } from './audience.ts';
import { CORRECTION_WORDING } from './correction-wording.ts';
import { DOCUMENT_WORDING } from './wording.ts';

export function audienceCard(
  visit: Visit,
  { id, accounts: chosen, recalledAt, deletedAt, signs, signatures }: DocumentRecord,
  accounts: readonly BoundAccount[],
): Html {
  const words = DOCUMENT_WORDING[visit.language];
  const { followsFile, signaturesFollow } = CORRECTION_WORDING[visit.language];
  const present = new Map(accounts.map((bound) => [bound.account, accountLabel(visit, bound)]));
  const isStanding = !recalledAt && !deletedAt;
  const isStranded = isStanding && chosen?.every((account) => !present.has(account));
  const canChange =
    isStanding && !signs && visit.may('chooseAccounts') && (accounts.length > 0 || chosen);
  const form = postForm(visit, at`/documents/${id}/accounts`, [
    audienceFields(visit, accounts, chosen),
    html`<p class="soft">${words.changeTerms}</p><button>${visit.words.save}</button>`,
  ]);
  return card(words.audience, [
    isStranded && notice('warn', words.stranded),
    html`<div>${audienceWords(visit, chosen, present)}</div>`,
    signs && html`<p class="soft">${followsFile}</p>`,
    signatures.some(({ recalled }) => !recalled) && html`<p class="soft">${signaturesFollow}</p>`,
    canChange && fold(words.change, form),
  ]);
}
