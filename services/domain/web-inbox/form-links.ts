import { sql } from 'slonik';
import type { Database } from '../../platform/postgres/database.ts';
import { deriveSecret, hashSecret } from '../../platform/secrets.ts';
import { accountOwns } from '../access/account-rights.ts';
import type { Locale } from '../links/bundles/plan-bundle.ts';
import { endingOf } from '../links/issuing/ending.ts';
import { issueLink, type Issuance } from '../links/issuing/issue-link.ts';
import type { Link } from '../links/link.ts';
import type { LinkTerms } from '../links/policy.ts';
import { whyNotAdmitted } from '../links/rules/admission.ts';
import { readLinks } from '../links/storage/read-links.ts';
import { subjectKey, type Subject } from '../links/subject.ts';

export interface FormOrder {
  accountId: number;
  sessionSecret: string;
  /** Random for each rendered form. */
  nonce: string;
  subject: Subject;
  locale: Locale;
  terms: LinkTerms;
  mayCut?: number | undefined;
}

export type FormIssuance =
  | { kind: 'issued' | 'duplicate'; token: string }
  | Exclude<Issuance, { kind: 'issued' | 'duplicate' }>;

/** Whether the browser that claimed the link could still get the whole file by it. */
function servesItsHolder(link: Link): boolean {
  const { attempt, spentAt, sentAt, terms, now } = link;
  if (spentAt === null) return !endingOf(link);
  return (
    now < Math.min(link.expiresAt, (sentAt ?? spentAt) + terms.settleWindowMs) &&
    !whyNotAdmitted(link, attempt!.id, [0, link.sizeBytes])
  );
}

/**
 * Makes the link for a button of the web inbox.
 *
 * A browser drops the answer to the first tap of a double tap, so the second needs the same token,
 * and no token is stored. It is therefore derived from the session's secret and the form's nonce.
 * The page stays open while the file downloads, so once that link has ended, the same button gives
 * the next token of the series, and that is a new link under the reissue limit.
 */
export async function issueFormLink(database: Database, order: FormOrder): Promise<FormIssuance> {
  const { accountId, sessionSecret, nonce, subject, locale, terms, mayCut } = order;
  for (let serial = 0; ; serial++) {
    const webToken = deriveSecret(sessionSecret, `link ${subjectKey(subject)} ${serial} ${nonce}`);
    const tokenHash = hashSecret(webToken);
    const [made] = await readLinks(
      database,
      sql.fragment`links.token_hash = decode(${tokenHash}, 'hex') and ${accountOwns(accountId, 'links')}`,
    );
    if (made && !servesItsHolder(made)) continue;
    const asking = { accountId, locale, terms, mayCut, webToken, requestKey: `web:${tokenHash}` };
    const issuance: Issuance = made
      ? { kind: 'duplicate' }
      : await issueLink(database, { ...asking, ...subject });
    return issuance.kind === 'duplicate' ? { ...issuance, token: webToken } : issuance;
  }
}
