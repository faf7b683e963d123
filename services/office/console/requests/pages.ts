import type { RequestRecord } from '../../../domain/requests/request-records.ts';
import { html } from '../../../platform/text/html.ts';
import { Problem } from '../../problems.ts';
import { backWith } from '../follow-up/report.ts';
import { at, pageOfConsole, type ConsolePage, type Reply, type View, type Visit } from '../page.ts';
import { confirmation } from '../parts.ts';
import { typed } from '../typed.ts';
import { ask, askView } from './ask-page.ts';
import { requestsView } from './list-page.ts';
import { requestView } from './request-page.ts';
import { REQUESTS_WORDING } from './wording.ts';

const ASKING = { right: 'request' } as const;

const toRequest = ({ id }: { id: string }): Reply => ({ redirect: at`/requests/${id}` });

function cancelQuestion(visit: Visit, { title }: RequestRecord, yes: string, back: string): View {
  const content = html`<p><b>${title}</b></p><p>${REQUESTS_WORDING[visit.language].cancelTerms}</p>`;
  return confirmation(visit, { title: `${yes}?`, content, yes, back });
}

export const requestPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/requests',
    right: 'read',
    menu: (language) => REQUESTS_WORDING[language].title,
    handle: requestsView,
  },
  { ...ASKING, method: 'get', path: '/requests/new', handle: askView },
  { ...ASKING, method: 'post', path: '/requests', handle: ask },
  { method: 'get', path: '/requests/{id}', right: 'read', handle: requestView },
  {
    method: 'post',
    path: '/requests/{id}/reminder',
    right: 'follow-up',
    handle: async (visit) =>
      backWith(visit, (await visit.call('remindOfRequest', { params: visit.params })).outcome),
  },
  {
    ...ASKING,
    method: 'get',
    path: '/requests/{id}/cancel',
    async handle(visit) {
      const request = await visit.call('getRequest', { params: visit.params });
      return cancelQuestion(
        visit,
        request,
        REQUESTS_WORDING[visit.language].cancel,
        at`/requests/${request.id}`,
      );
    },
  },
  {
    ...ASKING,
    method: 'post',
    path: '/requests/{id}/cancel',
    handle: async ({ call, params }) => toRequest(await call('cancelRequest', { params })),
  },
  {
    ...ASKING,
    method: 'get',
    path: '/request-rounds/{id}/cancel',
    async handle(visit) {
      const [first] = (
        await visit.call('listRequests', { query: { round: visit.params.id, limit: 1 } })
      ).requests;
      if (!first) throw new Problem('unknown-request', 'There is no such round.');
      return cancelQuestion(
        visit,
        first,
        REQUESTS_WORDING[visit.language].cancelRound,
        at`/requests?round=${first.round}`,
      );
    },
  },
  {
    ...ASKING,
    method: 'post',
    path: '/request-rounds/{id}/cancel',
    async handle({ call, params }) {
      await call('cancelRound', { params });
      return { redirect: at`/requests?round=${params.id!}` };
    },
  },
  {
    ...ASKING,
    method: 'post',
    path: '/request-items/{id}/accept',
    handle: async ({ call, params }) => toRequest(await call('acceptItem', { params })),
  },
  {
    ...ASKING,
    method: 'post',
    path: '/request-items/{id}/return',
    handle: async (visit) =>
      toRequest(
        await visit.call('returnItem', {
          params: visit.params,
          body: { reason: typed(visit, 'reason') ?? '' },
        }),
      ),
  },
  {
    method: 'post',
    path: '/request-templates/{id}/forget',
    right: 'set-rules',
    async handle({ call, params, form }) {
      await call('forgetRequestTemplate', { params });
      return { redirect: pageOfConsole(form.get('page')) };
    },
  },
];
