import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';

interface Traits {
  /** In the lists, searches and records of documents, for those who reach its client. */
  shownToStaff: boolean;
  /** In backups, and under `keepFor`. */
  kept: boolean;
  /** Its links leave events, notices and metrics. */
  journalled: boolean;
  /** Talon makes it anew when it cannot be read, so no document key is needed for its sake. */
  remade: boolean;
}

export const DOCUMENT_KINDS = {
  /** From the office to a client. */
  outgoing: { shownToStaff: true, kept: true, journalled: true, remade: false },
  /** From a client to the office. It has lists of its own, in `domain/incoming`. */
  incoming: { shownToStaff: false, kept: true, journalled: true, remade: false },
  /** A fetched video or track that was too large for the chat. It is one account's, for a day. */
  media: { shownToStaff: false, kept: false, journalled: true, remade: false },
  /** The file that the watchdog downloads all day. */
  canary: { shownToStaff: false, kept: false, journalled: false, remade: true },
} as const satisfies Record<string, Traits>;
export type DocumentKind = keyof typeof DOCUMENT_KINDS;

const KINDS = Object.keys(DOCUMENT_KINDS) as DocumentKind[];
export const documentKind = z.enum(KINDS);

/** A condition on a row of `documents`. */
export function isKindThat(trait: keyof Traits, alias = 'documents'): FragmentSqlToken {
  const kinds = KINDS.filter((kind) => DOCUMENT_KINDS[kind][trait]).map(sql.literalValue);
  return sql.fragment`${sql.identifier([alias, 'kind'])} in (${sql.join(kinds, sql.fragment`, `)})`;
}

export const isJournalled = (link: { documentKind: DocumentKind }): boolean =>
  DOCUMENT_KINDS[link.documentKind].journalled;
