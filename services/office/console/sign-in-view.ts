import { html } from '../../platform/text/html.ts';
import type { Reader, View } from './page.ts';
import { PROBLEM_WORDING } from './problem-wording.ts';

/** What a sign-in link opens. Only its button uses the link up, so a preview robot cannot. */
export function signInView({ words, language }: Reader, memberName: string | null): View {
  const content =
    memberName === null
      ? html`<p>${words.linkIsOver}</p><p>${PROBLEM_WORDING[language].unauthorized}</p>`
      : html`<p>${words.signInTerms}</p>
<form method="post"><button class="wide">${words.signInAs(memberName)}</button></form>`;
  return {
    title: words.signInTitle,
    status: memberName === null ? 410 : 200,
    content: html`<section class="card narrow"><h1>${words.signInTitle}</h1>${content}</section>`,
  };
}
