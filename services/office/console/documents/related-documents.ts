import { signatureNames } from '../../../domain/documents/signatures.js';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { AnswerOf } from '../caller.ts';
import { at, type Reader, type Visit } from '../page.ts';
import { badge, notice } from '../parts.ts';
import { CORRECTION_WORDING } from './correction-wording.ts';
import { DOCUMENT_WORDING } from './wording.ts';

type Document = AnswerOf<'getDocument'>;

/** A document, with the version that it replaced and the file that it signs. */
export interface Related {
  document: Document;
  earlier: Document | null;
  file: Document | null;
}

export async function readRelated({ call }: Visit, document: Document): Promise<Related> {
  const read = async (id: string | null): Promise<Document | null> =>
    id ? call('getDocument', { params: { id } }) : null;
  return { document, earlier: await read(document.replaces), file: await read(document.signs) };
}

const link = ({ id, name }: { id: string; name: string }): Html =>
  html`<a href="${at`/documents/${id}`}">${name}</a>`;

export function relatedFacts(
  { language }: Reader,
  { document, earlier, file }: Related,
): [string, Content][] {
  const words = CORRECTION_WORDING[language];
  const recalled = badge('bad', DOCUMENT_WORDING[language].recalled);
  const signatures = document.signatures.map(
    (signature) => html`<div>${link(signature)} ${signature.recalled && recalled}</div>`,
  );
  const rows: [string, Content][] = [
    [words.corrects, earlier && link(earlier)],
    [words.signs, file && link(file)],
    [words.signatures, signatures.length > 0 && signatures],
  ];
  return rows.filter(([, value]) => value);
}

/** What a recall does to them, and what it does not. */
export function recallWarnings(
  { language }: Reader,
  { document, earlier, file }: Related,
): Content {
  const words = CORRECTION_WORDING[language];
  const signatures = signatureNames(document);
  const instead = html`<a href="${at`/documents/${document.id}/replace`}">${words.replaceInstead}</a>`;
  return [
    earlier && notice('warn', html`${words.willNotReturn(earlier.name)} ${instead}`),
    signatures && html`<p>${words.recallsSignatures(signatures)}</p>`,
    file && !file.recalledAt && html`<p>${words.fileStays(file.name)}</p>`,
  ];
}
