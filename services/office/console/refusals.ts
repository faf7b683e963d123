import { html } from '../../platform/text/html.ts';
import { Problem, PROBLEMS } from '../problems.ts';
import { CONSOLE_ROOT, type Reader, type View } from './page.ts';
import { refusalText } from './refusal-text.ts';
import { waysInView } from './sign-in/views.ts';

/** For a refusal that is one outcome among others: `await call(…).catch(refused)`. */
export function refused(error: unknown): Problem {
  if (error instanceof Problem) return error;
  throw error;
}

export const statusOf = ({ kind }: Problem): number => PROBLEMS[kind].status;

/** For a refusal that has no page to keep, as when the address is unknown or the session is over. */
export function refusalView(reader: Reader, problem: Problem, back?: string): View {
  if (problem.kind === 'unauthorized') return waysInView(reader, statusOf(problem), { back });
  const { words } = reader;
  const title = words.refusedTitle;
  return {
    title,
    status: statusOf(problem),
    content: html`<section class="card narrow"><h1>${title}</h1>
<p>${refusalText(reader, problem)}</p>
<p><a href="${CONSOLE_ROOT}">${words.toHome}</a></p></section>`,
  };
}
