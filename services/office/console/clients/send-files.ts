import { html } from '../../../platform/html.ts';
import { Problem } from '../../problems.ts';
import { postedAudience } from '../documents/audience.ts';
import { DOCUMENT_WORDING } from '../documents/wording.ts';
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
  const audience = postedAudience(visit);
  const accounts = 'chosen' in audience ? audience.chosen?.join(',') : undefined;
  const outcomes: Outcome[] = [];
  for await (const { name, body: file } of visit.files) {
    const added =
      'unclear' in audience
        ? new Problem('invalid-request', audience.unclear)
        : await call('addDocument', { params, query: { name, accounts }, file }).catch(refused);
    outcomes.push({ name, refusal: added instanceof Problem ? added : undefined });
  }
  function why(refusal: Problem): string {
    const { unclear } = DOCUMENT_WORDING[visit.language];
    if ('unclear' in audience) return audience.unclear;
    if (refusal.kind === 'unknown-account') return unclear.unbound;
    return refusal.kind === 'invalid-request' ? words.badName : refusalText(visit, refusal);
  }
  // The page comes back with the same choice, or the next file would go to everybody.
  const ticked = 'unclear' in audience ? 'none' : (accounts ?? '');
  const page = at`/clients/${client.code}?accounts=${ticked}`;
  const refusal = outcomes.find((outcome) => outcome.refusal)?.refusal;
  if (visit.byScript) {
    return { status: statusOf(refusal), json: { message: refusal && why(refusal) } };
  }
  if (!refusal && outcomes.length > 0) {
    return { redirect: `${page}&sent=${outcomes.length}` };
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
  const back = html`<a class="button secondary" href="${page}">${words.back}</a>`;
  return {
    title: words.notAllSent,
    content: html`${heading(words.notAllSent, back)}${card(client.name, results)}`,
  };
}
