import type { ConsolePage } from '../page.ts';
import { typed } from '../typed.ts';
import { callNotesView } from './follow-up-card.ts';
import { backWith } from './report.ts';
import { sendingView } from './sending-page.ts';

const POST = { method: 'post', right: 'follow-up' } as const;

export const followUpPages: ConsolePage[] = [
  { method: 'get', right: 'read', path: '/sendings/{id}', handle: sendingView },
  { method: 'get', right: 'read', path: '/clients/{code}/calls', handle: callNotesView },
  {
    ...POST,
    path: '/clients/{code}/follow-up',
    async handle(visit) {
      const { call, params } = visit;
      const [note, until] = [typed(visit, 'note'), typed(visit, 'until')];
      // The date first: it is the likelier to be refused, and saving it twice changes nothing.
      if (until) await call('putClientOff', { params, body: { until } });
      if (note || !until) await call('noteCall', { params, body: { note: note ?? '' } });
      return backWith(visit, !until ? 'noted' : note ? 'noted-and-put-off' : 'put-off-set');
    },
  },
  {
    ...POST,
    path: '/clients/{code}/put-off/undo',
    async handle(visit) {
      await visit.call('undoPutOff', { params: visit.params });
      return backWith(visit, 'put-off-undone');
    },
  },
  {
    ...POST,
    path: '/sendings/{id}/reminder',
    handle: async (visit) =>
      backWith(visit, (await visit.call('remindNow', { params: visit.params })).outcome),
  },
  {
    ...POST,
    path: '/sendings/{id}/paper',
    async handle(visit) {
      const body = { addedUntil: typed(visit, 'addedUntil') };
      const { documents } = await visit.call('markOnPaper', { params: visit.params, body });
      return backWith(visit, documents > 0 ? 'marked' : 'none-marked');
    },
  },
  {
    ...POST,
    path: '/sendings/{id}/paper/undo',
    async handle(visit) {
      await visit.call('unmarkOnPaper', { params: visit.params });
      return backWith(visit, 'unmarked');
    },
  },
];
