import { html, type Html } from '../../platform/text/html.ts';
import { Problem, PROBLEMS, type ProblemKind } from '../problems.ts';
import { CONSOLE_ROOT, type Reader, type View } from './page.ts';
import { notice } from './parts.ts';
import { PROBLEM_WORDING } from './problem-wording.ts';

/** For these, the API's own sentence names the field or the limit, which the kind cannot. */
const WITH_DETAIL: ProblemKind[] = ['invalid-request', 'too-large'];

export const refusalText = ({ language }: Reader, { kind }: Problem): string =>
  PROBLEM_WORDING[language][kind];

export function refusalWords(reader: Reader, problem: Problem): Html {
  const detail = WITH_DETAIL.includes(problem.kind) && problem.message;
  return html`${refusalText(reader, problem)}${detail && html` <small lang="en">${detail}</small>`}`;
}

/** For a form that is shown again with what was typed: `await call(…).catch(refused)`. */
export function refused(error: unknown): Problem {
  if (error instanceof Problem) return error;
  throw error;
}

export function refusalNotice(reader: Reader, refusal: Problem | undefined): Html {
  return refusal ? notice('bad', refusalWords(reader, refusal)) : html``;
}

export const statusOf = (refusal: Problem | undefined): number =>
  refusal ? PROBLEMS[refusal.kind].status : 200;

export function refusalView(reader: Reader, problem: Problem): View {
  const { words } = reader;
  const title = problem.kind === 'unauthorized' ? words.signInTitle : words.refusedTitle;
  const home = problem.kind !== 'unauthorized';
  return {
    title,
    status: statusOf(problem),
    content: html`<section class="card narrow"><h1>${title}</h1>
<p>${refusalWords(reader, problem)}</p>
${home && html`<p><a href="${CONSOLE_ROOT}">${words.toHome}</a></p>`}</section>`,
  };
}
