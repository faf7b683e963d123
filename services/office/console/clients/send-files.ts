import { html } from '../../../platform/html.ts';
import { Problem } from '../../problems.ts';
import { at, type Reply, type Visit } from '../page.ts';
import { badge, card, heading, table } from '../parts.ts';
import { refusalText, refused, statusOf } from '../refusals.ts';
import { CLIENT_WORDING } from './wording.ts';

interface Outcome {
  name: string;
  refusal?: Problem;
}

/** A refused file is named, and the others go on. */
export async function sendFiles(visit: Visit): Promise<Reply> {
  const { call, params } = visit;
  const words = CLIENT_WORDING[visit.language];
  const client = await call('getClient', { params });
  const outcomes: Outcome[] = [];
  for await (const { name, body: file } of visit.files) {
    const added = await call('addDocument', { params, query: { name }, file }).catch(refused);
    outcomes.push({ name, refusal: added instanceof Problem ? added : undefined });
  }
  const why = (refusal: Problem): string =>
    refusal.kind === 'invalid-request' ? words.badName : refusalText(visit, refusal);
  const refusal = outcomes.find((outcome) => outcome.refusal)?.refusal;
  if (visit.byScript) {
    return { status: statusOf(refusal), json: { message: refusal && why(refusal) } };
  }
  if (!refusal && outcomes.length > 0) {
    return { redirect: at`/clients/${client.code}?sent=${outcomes.length}` };
  }
  const results = table(
    outcomes,
    [
      [visit.words.document, ({ name }) => name],
      [
        words.result,
        ({ refusal }) =>
          refusal
            ? html`<span class="failed">${why(refusal)}</span>`
            : badge('good', visit.words.upload.sent),
      ],
    ],
    words.noFiles,
  );
  const back = html`<a class="button secondary" href="${at`/clients/${client.code}`}">${words.back}</a>`;
  return {
    title: words.notAllSent,
    content: html`${heading(words.notAllSent, back)}${card(client.name, results)}`,
  };
}
