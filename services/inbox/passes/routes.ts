import { unescape } from 'node:querystring';
import { openPass, peekPass, type PassRefusal } from '../../domain/passes/open-pass.ts';
import { bareDigits, passPath, readPassNumber } from '../../domain/passes/pass-secrets.ts';
import { INBOX_PATH, PASS_PATH } from '../../domain/web-inbox/paths.ts';
import { messagePage, notice } from '../layout.ts';
import type { Answer, Page, Route, Visit } from '../route.ts';
import { numberForm, pinForm } from './pass-form.ts';
import { PASS_WORDING } from './wording.ts';

function numberPage(visit: Visit, status: number, problem?: string): Page {
  const { way } = visit.words(PASS_WORDING);
  return {
    ...messagePage(visit, status, way, [notice(problem), numberForm(visit)]),
    at: PASS_PATH,
  };
}

function pinPage(visit: Visit, number: string, status: number, problem?: string): Page {
  const at = passPath(number);
  const { ask } = visit.words(PASS_WORDING);
  return { ...messagePage(visit, status, ask, [notice(problem), pinForm(visit, at)]), at };
}

function refusalPage(visit: Visit, number: string | undefined, why: PassRefusal): Page {
  const words = visit.words(PASS_WORDING);
  if (!number || why === 'unknown') return numberPage(visit, 404, words.unknown);
  return { ...messagePage(visit, 410, words[why]), at: passPath(number) };
}

async function askForPin(
  visit: Visit,
  number: string | undefined,
  problem?: string,
): Promise<Page> {
  const state = number ? await peekPass(visit.database, number) : 'unknown';
  if (state !== 'live') return refusalPage(visit, number, state);
  return pinPage(visit, number!, problem ? 400 : 200, problem);
}

async function takePin(visit: Visit, number: string | undefined): Promise<Answer> {
  const words = visit.words(PASS_WORDING);
  const pin = bareDigits(visit.form.get('pin') ?? '');
  if (!number || pin === '') return askForPin(visit, number, words.noPin);
  const outcome = await openPass(visit.database, { number, pin }, visit.opening);
  if (outcome.kind === 'opened') return { to: INBOX_PATH, session: outcome.session };
  if (outcome.kind !== 'wrong-pin') return refusalPage(visit, number, outcome.kind);
  return pinPage(visit, number, 403, words.wrongPin(outcome.triesLeft, visit.formats));
}

const numberInPath = ({ parameter }: Visit): string | undefined =>
  readPassNumber(unescape(parameter));

/** Until the PIN is right, no page says anything of the client or the documents. */
export const PASS_ROUTES: Route[] = [
  { method: 'GET', path: PASS_PATH, for: 'anybody', answer: (visit) => numberPage(visit, 200) },
  {
    method: 'POST',
    path: PASS_PATH,
    for: 'anybody',
    answer: (visit) => takePin(visit, readPassNumber(visit.form.get('number') ?? '')),
  },
  {
    method: 'GET',
    path: `${PASS_PATH}/*`,
    for: 'anybody',
    answer: (visit) => askForPin(visit, numberInPath(visit)),
  },
  {
    method: 'POST',
    path: `${PASS_PATH}/*`,
    for: 'anybody',
    answer: (visit) => takePin(visit, numberInPath(visit)),
  },
];
