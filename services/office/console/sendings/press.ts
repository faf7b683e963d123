import type { Visit } from '../page.ts';
import { typed } from '../typed.ts';
import { postedWords } from './words-fields.ts';

/**
 * Opens the sending for the files of one press: a new one with the form's title and note, or the one
 * that the form continues. If the request dies before it is closed, the office closes it in time.
 */
export async function openPress(visit: Visit): Promise<string> {
  const id = typed(visit, 'sending');
  const sending = id
    ? await visit.call('reopenSending', { params: { id } })
    : await visit.call('openSending', { params: visit.params, body: postedWords(visit) });
  return sending.id;
}
