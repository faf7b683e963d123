import type { DocumentRefusedError } from '../domain/documents/document-refusal.ts';
import { Problem } from './problems.ts';

const DETAILS: Record<DocumentRefusedError['refusal'], (id?: string) => string> = {
  'unknown-client': () => 'The client went away during the upload. Nothing was stored.',
  'unknown-sending': () => 'This client has no such sending. Nothing was stored.',
  'not-replaceable': () =>
    'This client has no such document, or it has been replaced already. Nothing was stored.',
  'not-signable': () =>
    'This client has no such document, or it is recalled or is a signature. Nothing was stored.',
  'name-taken': (id) =>
    `The client has other content under this name, as ${id}. Nothing was stored.`,
  'other-accounts': (id) =>
    `The client has this very file as ${id}, for other accounts. Nothing was changed.`,
  'other-reference': (id) =>
    `The client has this very file as ${id}, under another reference. Nothing was changed.`,
  'signature-accounts': (id) =>
    `This is a signature of ${id}, and is for the same accounts as that file. Nothing was changed.`,
};

/** A refusal that can name the document in the way, so that a caller may offer what to do. */
export class DocumentProblem extends Problem {
  readonly document: string | undefined;

  constructor({ refusal, documentId }: DocumentRefusedError) {
    super(refusal, DETAILS[refusal](documentId));
    this.document = documentId;
  }

  override toJSON(): ReturnType<Problem['toJSON']> {
    return { ...super.toJSON(), document: this.document };
  }
}
