import type { Aim } from './aim.ts';
import type { ApiRequest } from './api-cases.ts';
import { keyActor } from './callers.ts';
import { CONTENT, NEXT_WEEK } from './fixtures.ts';
import { TUS_HEADERS } from './incoming-fixtures.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

const get = (path: string): ApiRequest => ({ line: `GET ${path}` });
const post = (path: string, json?: object): ApiRequest => ({ line: `POST ${path}`, json });

/** Clients' files, requests, and resumable uploads. */
export function apiIncomingCases({ make, incoming, own }: World): Record<string, Case<ApiRequest>> {
  function uploadStep(
    method: string,
    more: Partial<ApiRequest> = {},
  ): Record<string, Case<ApiRequest>> {
    const at = (id: string) => ({
      line: `${method} /uploads/${id}`,
      headers: TUS_HEADERS.plain,
      ...more,
    });
    return {
      [`${method} /uploads/{id}`]: async (_, caller) =>
        at(await incoming.upload(own.client, keyActor(caller))),
      [`${method} /uploads/{id}, a colleague's`]: async () => at(await incoming.upload(own.client)),
    };
  }
  const fromUpload = async (owner?: string): Promise<ApiRequest> => ({
    line: `POST /clients/${own.client}/documents?name=${own.fileName()}`,
    headers: { 'talon-upload': await incoming.upload(own.client, owner, { isHeldWhole: true }) },
  });

  return {
    'GET /incoming': () => get('/incoming'),
    'GET /incoming/{id}': ({ file }) => get(`/incoming/${file}`),
    'GET /incoming/{id}/content': async ({ spare }) =>
      get(`/incoming/${await spare.file()}/content`),
    'POST /incoming/archive': ({ client }) => post(`/incoming/archive?client=${client}`),
    'POST /incoming/archive, of all': () => post('/incoming/archive'),
    'POST /incoming/done': async ({ spare }) =>
      post('/incoming/done', { ids: [await spare.file()] }),
    'POST /incoming/undone': async ({ spare }) =>
      post('/incoming/undone', { ids: [await spare.doneFile()] }),
    'POST /incoming/{id}/release': async ({ spare }) =>
      post(`/incoming/${await spare.heldFile()}/release`),
    'DELETE /incoming/{id}': async ({ spare }) => ({
      line: `DELETE /incoming/${await spare.file()}`,
    }),

    'GET /requests': () => get('/requests'),
    'GET /requests/{id}': ({ request }) => get(`/requests/${request}`),
    'POST /requests': ({ client }) =>
      post('/requests', {
        clients: [client],
        title: make.unique('May '),
        due: NEXT_WEEK,
        items: ['Receipts'],
      }),
    'POST /requests/{id}/reminder': async ({ spare }) =>
      post(`/requests/${await spare.request()}/reminder`),
    'POST /requests/{id}/cancel': async ({ spare }) =>
      post(`/requests/${await spare.request()}/cancel`),
    'POST /request-rounds/{id}/cancel': async ({ spare }) =>
      post(`/request-rounds/${await spare.round()}/cancel`),
    'POST /request-items/{id}/accept': async ({ spare }) =>
      post(`/request-items/${await spare.item()}/accept`),
    'POST /request-items/{id}/return': async ({ spare }) =>
      post(`/request-items/${await spare.item()}/return`, { reason: 'Unsigned' }),
    'GET /request-templates': () => get('/request-templates'),
    'POST /request-templates': () =>
      post('/request-templates', { name: make.unique('Monthly '), items: ['Receipts'] }),
    'DELETE /request-templates/{id}': async () => ({
      line: `DELETE /request-templates/${(await incoming.template()).id}`,
    }),

    'POST /uploads': ({ client }) => ({
      line: 'POST /uploads',
      metadata: { client, filename: 'act.pdf' },
    }),
    ...uploadStep('HEAD'),
    ...uploadStep('PATCH', { headers: TUS_HEADERS.append, file: CONTENT }),
    ...uploadStep('DELETE'),
    'POST /clients/{code}/documents, from an upload': (_, caller) => fromUpload(keyActor(caller)),
    "POST /clients/{code}/documents, from a colleague's": () => fromUpload(),
  };
}

export const apiIncomingProbes = (
  { responsible }: World,
  { client, file, request, round }: Aim,
): ApiRequest[] =>
  [
    ...[`/incoming?client=${client}`, `/incoming?request=${request}`, '/incoming?state=done'],
    ...['/incoming?limit=1', `/incoming?responsible=${responsible}`],
    ...[`/requests?client=${client}`, `/requests?round=${round}`, `/requests?after=${request}`],
    ...['/requests?state=owed', '/requests?state=answered', `/requests?responsible=${responsible}`],
    ...[`/journal?document=${file}`, `/board/sendings?sending=${request}`],
  ].map(get);

export const apiIncomingCrossings = (
  { own }: World,
  { client, file, request, item }: Aim,
): ApiRequest[] => [
  post(`/incoming/archive?request=${request}`),
  post('/requests', {
    clients: [own.client, client],
    title: 'May',
    due: NEXT_WEEK,
    items: ['Receipts'],
  }),
  { line: 'POST /uploads', metadata: { client, hold: '' } },
  ...[
    `/documents/${file}`,
    `/documents/${file}/record`,
    `/sendings/${request}`,
    `/journal?document=${item}`,
  ].map(get),
];
