import { fileSignedBy } from '../../../domain/documents/signatures.js';
import { html } from '../../../platform/text/html.ts';
import { postedAudience } from '../documents/audience.ts';
import { CORRECTION_WORDING } from '../documents/correction-wording.ts';
import { filesFirst } from '../documents/files-first.ts';
import { namesakeForm, postedAnswer } from '../documents/namesake-form.ts';
import { outcomeOf, outcomesTable, type Outcome } from '../documents/upload-outcome.ts';
import { at, type PostedFile, type Reply, type Visit } from '../page.ts';
import { card, heading } from '../parts.ts';
import { refused } from '../refusals.ts';
import { openPress } from '../sendings/press.ts';
import { typed } from '../typed.ts';
import { CLIENT_WORDING } from './wording.ts';

const hasArrived = ({ state }: Outcome): boolean => state === 'sent' || state === 'repeated';
const isWaiting = ({ state }: Outcome): boolean => state === 'asked' || state === 'follows';

async function sendOne(
  visit: Visit,
  { name, body }: PostedFile,
  shared: { accounts: string | undefined; sending: string | undefined },
  before: readonly Outcome[],
): Promise<Outcome> {
  const words = CORRECTION_WORDING[visit.language].script;
  const file = fileSignedBy(name, before);
  // Sent alone, it would pass for the signature of the version that the client has.
  if (file && !hasArrived(file)) {
    return isWaiting(file)
      ? { name, state: 'follows', message: words.waitsForFile, status: 200 }
      : { name, state: 'skipped', message: words.fileNotSent, status: 200 };
  }
  const answer = postedAnswer(visit, name);
  if (answer === 'skip') return { name, state: 'skipped', message: '', status: 200 };
  const signs = file?.id ?? visit.form.get('signs') ?? undefined;
  const input = { params: visit.params, query: { name, ...shared, signs, ...answer }, file: body };
  const added = await visit.call('addDocument', input).catch(refused);
  return outcomeOf(visit, name, added, { isForAll: shared.accounts === undefined });
}

/** A refused file is named, one whose name is taken is asked about, and the others go on. */
export async function sendFiles(visit: Visit): Promise<Reply> {
  const words = { ...CLIENT_WORDING[visit.language], ...CORRECTION_WORDING[visit.language] };
  const client = await visit.call('getClient', { params: visit.params });
  const audience = postedAudience(visit);
  const accounts = 'chosen' in audience ? audience.chosen?.join(',') : undefined;
  const outcomes: Outcome[] = [];
  // The script posts one file a request, and opens and closes the sending itself.
  const isWhole = !visit.byScript && 'chosen' in audience;
  const sending = isWhole ? await openPress(visit) : typed(visit, 'sending');
  for await (const file of filesFirst(visit.files)) {
    outcomes.push(
      'unclear' in audience
        ? { name: file.name, state: 'failed', message: audience.unclear, status: 400 }
        : await sendOne(visit, file, { accounts, sending }, outcomes),
    );
  }
  if (isWhole) await visit.call('closeSending', { params: { id: sending } });
  if (visit.byScript) {
    const outcome = outcomes.find((each) => !hasArrived(each)) ?? outcomes[0];
    const href = outcome?.id && at`/documents/${outcome.id}`;
    return { status: outcome?.status ?? 200, json: { ...outcome, href } };
  }
  // The page comes back with the same choice, or the next file would go to everybody.
  const ticked = 'unclear' in audience ? 'none' : (accounts ?? '');
  const back = at`/clients/${client.code}?accounts=${ticked}`;
  const isAllThere = outcomes.length > 0 && outcomes.every(hasArrived);
  if (isAllThere && outcomes.every(({ message }) => !message)) {
    return { redirect: `${back}&sent=${outcomes.length}` };
  }
  const waiting = outcomes.filter(isWaiting);
  const settled = outcomes.filter((outcome) => !isWaiting(outcome));
  const isAsking = waiting.length > 0;
  const title = isAsking ? words.questionTitle : isAllThere ? words.results : words.notAllSent;
  return {
    title,
    content: html`${heading(title, html`<a class="button secondary" href="${back}">${words.back}</a>`)}
${isAsking && card(null, namesakeForm(visit, client, waiting, { accounts, sending, back }))}
${(settled.length > 0 || !isAsking) && card(client.name, outcomesTable(visit, settled))}`,
  };
}
