import { at, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { typed } from '../typed.ts';
import { openPress } from './press.ts';
import { postedWords } from './words-fields.ts';

const POST = { method: 'post', right: 'send' } as const;

function back(visit: Visit, sendingId: string): Reply {
  if (visit.byScript) return { json: { id: sendingId } };
  const document = typed(visit, 'document');
  return { redirect: document ? at`/documents/${document}` : at`/documents?sending=${sendingId}` };
}

export const sendingPages: ConsolePage[] = [
  {
    ...POST,
    path: '/clients/{code}/sendings',
    handle: async (visit) => back(visit, await openPress(visit)),
  },
  {
    ...POST,
    path: '/sendings/{id}/close',
    handle: async (visit) =>
      back(visit, (await visit.call('closeSending', { params: visit.params })).id),
  },
  {
    ...POST,
    path: '/sendings/{id}/words',
    async handle(visit) {
      const input = { params: visit.params, body: postedWords(visit) };
      return back(visit, (await visit.call('rewordSending', input)).id);
    },
  },
];
