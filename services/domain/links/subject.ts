import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Link } from './link.ts';

/** What a link is asked for: one document, or a sending as a bundle. */
export type Subject = { documentId: string } | { sendingId: string };

export const subjectOf = ({ bundle, documentId }: Link): Subject =>
  bundle ? { sendingId: bundle.sendingId } : { documentId };

/** A subject in a button or a URL: `<document id>`, or `all:<sending id>`. */
export const subjectKey = (subject: Subject, separator: ':' | '_' = ':'): string =>
  'sendingId' in subject ? `all${separator}${subject.sendingId}` : subject.documentId;

/** Reads a key with either separator. Undefined if it is none. */
export function parseSubject(key: string): Subject | undefined {
  const id = key.replace(/^all[:_]/, '');
  if (!z.regexes.guid.test(id)) return undefined;
  return id === key ? { documentId: id } : { sendingId: id };
}

/** A condition on `documents d`. */
export const isInSubject = (subject: Subject): FragmentSqlToken =>
  'sendingId' in subject
    ? sql.fragment`d.sending_id = ${subject.sendingId}`
    : sql.fragment`d.id = ${subject.documentId}`;
