import { isSignature, signatureNames } from '../../../domain/documents/signatures.js';
import { html, type Html } from '../../../platform/text/html.ts';
import { DocumentProblem } from '../../document-problem.ts';
import { Problem } from '../../problems.ts';
import type { AnswerOf } from '../caller.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { at, type Visit } from '../page.ts';
import { badge, table } from '../parts.ts';
import { refusalText } from '../refusal-text.ts';
import { statusOf } from '../refusals.ts';
import { CORRECTION_WORDING } from './correction-wording.ts';
import { DOCUMENT_WORDING } from './wording.ts';

/** What became of one posted file, in the reader's words. `upload.js` gets it as JSON. */
export interface Outcome {
  name: string;
  /** `asked`: it waits for an answer about its namesake. `follows`: so does its file. */
  state: 'sent' | 'repeated' | 'asked' | 'follows' | 'skipped' | 'failed';
  message: string;
  status: number;
  /** The document that it became, or else the one that stands in its way. */
  id?: string | undefined;
}

async function refusalOutcome(visit: Visit, name: string, refusal: Problem): Promise<Outcome> {
  const { call, formats, language } = visit;
  const words = CORRECTION_WORDING[language];
  const id = refusal instanceof DocumentProblem ? refusal.document : undefined;
  const outcome = { name, id, status: statusOf(refusal) };
  if (refusal.kind === 'name-taken') {
    const { createdAt, size, accounts } = await call('getDocument', { params: { id } });
    const question = words.question(formats.time(createdAt), formats.size(size));
    const message = accounts ? `${question} ${words.questionChosen}` : question;
    return { ...outcome, state: 'asked', message };
  }
  const own: Partial<Record<Problem['kind'], string>> = {
    'unknown-account': DOCUMENT_WORDING[language].unclear.unbound,
    'invalid-request': CLIENT_WORDING[language].badName,
  };
  return { ...outcome, state: 'failed', message: own[refusal.kind] ?? refusalText(visit, refusal) };
}

/** `isForAll` says that no accounts were chosen, so a narrower result has to be pointed out. */
export async function outcomeOf(
  visit: Visit,
  name: string,
  answer: AnswerOf<'addDocument'> | Problem,
  { isForAll }: { isForAll: boolean },
): Promise<Outcome> {
  if (answer instanceof Problem) return refusalOutcome(visit, name, answer);
  const words = CORRECTION_WORDING[visit.language];
  const { id, repeated, replaces, signs, accounts } = answer;
  const file = signs && (await visit.call('getDocument', { params: { id: signs } }));
  const signatures = signatureNames(answer);
  const notes = [
    repeated && words.repeated,
    replaces && words.replaced,
    file ? words.signed(file.name) : !repeated && isSignature(answer.name) && words.loose,
    accounts && isForAll && words.forChosen,
    signatures && words.withSignatures(signatures),
  ];
  const message = notes.filter(Boolean).join(' ');
  return { name, id, state: repeated ? 'repeated' : 'sent', message, status: 200 };
}

export function outcomesTable(visit: Visit, outcomes: readonly Outcome[]): Html {
  const words = CORRECTION_WORDING[visit.language];
  const marks: Partial<Record<Outcome['state'], Html>> = {
    sent: badge('good', visit.words.upload.sent),
    repeated: badge('plain', words.script.sentBefore),
    skipped: badge('plain', words.script.skipped),
  };
  const result = ({ state, message, id }: Outcome): Html =>
    html`${marks[state]} <span${state === 'failed' && html` class="failed"`}>${message}</span> ${id && html`<a href="${at`/documents/${id}`}">${words.open}</a>`}`;
  const { result: heading, noFiles } = CLIENT_WORDING[visit.language];
  return table(
    outcomes,
    [
      [visit.words.document, ({ name }) => name],
      [heading, result],
    ],
    noFiles,
  );
}
