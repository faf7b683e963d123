import { hash } from 'node:crypto';
import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../../platform/milliseconds.ts';
import type { Queries } from '../../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../../platform/secrets.ts';
import { accountOwns } from '../../access/account-rights.ts';
import { recordEvents } from '../../journal/events.ts';
import type { BundlePlan } from '../bundles/plan-bundle.ts';
import { eventOf, link, type Link } from '../link.ts';
import { LINK_JSON, LINK_TABLES } from '../storage/link-json.ts';
import type { LinkOrder } from './issue-link.ts';

/** How a new link follows the account's earlier ones to one document. */
export interface Succession {
  documentId: string;
  previousId: number | null;
  /** Whether it counts towards the reissue limit. */
  counted: boolean;
  /** If it is the last that the limit allows, when the account may ask again. */
  nextLinkAt: number | null;
}

const greatest = (values: (number | null)[]): number | null =>
  values.reduce((most, value) => (value !== null && value > (most ?? 0) ? value : most), null);

/** `successions` has one member for a document, and one for each entry of a bundle, in order. */
export async function insertLink(
  tx: Queries,
  { accountId, requestKey, terms, webToken }: LinkOrder,
  successions: readonly Succession[],
  bundle?: BundlePlan,
): Promise<{ token: string; link: Link }> {
  const token = webToken ?? mintSecret();
  const termsJson = JSON.stringify(terms);
  const policyHash = hash('sha256', termsJson, 'hex').slice(0, 16);
  const { documentId } = successions.at(-1)!;
  const entries =
    bundle?.entries.map((entry, place) => ({ ...entry, ...successions[place] })) ?? [];
  // A statement cannot see the rows that it inserts. So the CTEs `links`, `link_documents` and
  // `link_policies` shadow their tables, and LINK_JSON reads the new rows from them.
  const issued = await tx.oneFirst(sql.prepared('insert_link', z.object({ link }))`
    with kept as (
      insert into link_policies (hash, terms) values (${policyHash}, ${termsJson}::jsonb)
      on conflict do nothing
    ),
    links as (
      insert into links (
        token_hash, account_id, document_id, policy_hash, request_key, previous_id, counted,
        next_link_at, expires_at, sending_id, bundle_name, bundle_bytes, in_web_inbox, message,
        client_name
      ) values (
        decode(${hashSecret(token)}, 'hex'), ${accountId}, ${documentId}, ${policyHash}, ${requestKey},
        ${greatest(successions.map(({ previousId }) => previousId))},
        ${successions.some(({ counted }) => counted)},
        to_timestamp(${greatest(successions.map(({ nextLinkAt }) => nextLinkAt))}::float8 / 1000),
        date_trunc('milliseconds', clock_timestamp()) + ${milliseconds(terms.ttlMs)},
        ${bundle?.sendingId ?? null}, ${bundle?.name ?? null}, ${bundle?.sizeBytes ?? null},
        ${webToken !== undefined}, ${webToken === undefined ? 'pending' : 'delivered'},
        (
          select c.name from documents d join clients c on c.id = d.client_id
          where d.id = ${documentId}
            and (select count(*) from bindings b where ${accountOwns(accountId, 'b')}) > 1
        )
      )
      returning *
    ),
    link_documents as (
      insert into link_documents (
        link_id, account_id, document_id, previous_id, counted, next_link_at, name, dos_time, start
      )
      select links.id, links.account_id, entry.id, "previousId", entry.counted,
        to_timestamp("nextLinkAt" / 1000), name, "dosTime", start
      from links, json_to_recordset(${JSON.stringify(entries)}::json) as entry (
        id uuid, "previousId" bigint, counted boolean, "nextLinkAt" float8,
        name text, "dosTime" bigint, start bigint
      )
      returning *
    ),
    link_policies (hash, terms) as (values (${policyHash}, ${termsJson}::jsonb))
    select ${LINK_JSON} as link from ${LINK_TABLES}
  `);
  const expiresAt = new Date(issued.expiresAt).toISOString();
  const bundled = bundle && { bundled: bundle.entries.length };
  const events = successions.map(({ documentId, previousId: previousLink }) =>
    eventOf(issued, {
      type: previousLink ? 'reissued' : 'issued',
      documentId,
      details: { expiresAt, previousLink, ...bundled },
    }),
  );
  await recordEvents(tx, events);
  return { token, link: issued };
}
