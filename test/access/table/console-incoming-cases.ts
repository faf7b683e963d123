import type { Aim } from './aim.ts';
import { memberActor } from './callers.ts';
import type { PageQuery } from './console-cases.ts';
import { CONTENT, NEXT_WEEK } from './fixtures.ts';
import { TUS_HEADERS } from './incoming-fixtures.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

const get = (path: string): PageQuery => ({ line: `GET ${path}` });
const post = (path: string, form = {}): PageQuery => ({ line: `POST ${path}`, form });

/** Clients' files, requests, and resumable uploads. */
export function consoleIncomingCases({
  make,
  incoming,
  own,
}: World): Record<string, Case<PageQuery>> {
  const ask = (clients: string, more = {}) =>
    post('/requests', {
      clients,
      title: make.unique('May '),
      due: NEXT_WEEK,
      items: 'Receipts',
      ...more,
    });
  const append = async (owner?: string): Promise<PageQuery> => ({
    line: `PATCH /uploads/${await incoming.upload(own.client, owner)}`,
    headers: TUS_HEADERS.append,
    file: CONTENT,
  });

  return {
    'GET /incoming': () => get('/incoming'),
    'POST /incoming/{id}/content': async ({ spare }) =>
      post(`/incoming/${await spare.file()}/content`),
    'POST /incoming/archive': ({ client }) => post('/incoming/archive', { client }),
    'POST /incoming/archive, of all': () => post('/incoming/archive'),
    'POST /incoming/done': async ({ spare }) => post('/incoming/done', { ids: await spare.file() }),
    'POST /incoming/undone': async ({ spare }) =>
      post('/incoming/undone', { ids: await spare.doneFile() }),
    'GET /incoming/{id}/delete': ({ file }) => get(`/incoming/${file}/delete`),
    'POST /incoming/{id}/delete': async ({ spare }) =>
      post(`/incoming/${await spare.file()}/delete`),
    'GET /incoming/{id}/release': ({ heldFile }) => get(`/incoming/${heldFile}/release`),
    'POST /incoming/{id}/release': async ({ spare }) =>
      post(`/incoming/${await spare.heldFile()}/release`),

    'GET /requests': () => get('/requests'),
    'GET /requests/{id}': ({ request }) => get(`/requests/${request}`),
    'GET /requests/new': () => get('/requests/new'),
    'POST /requests': ({ client }) => ask(client),
    'POST /requests, saving a template': ({ client }) =>
      ask(client, { template: make.unique('Monthly ') }),
    'POST /requests/{id}/reminder': async ({ spare }) =>
      post(`/requests/${await spare.request()}/reminder`),
    'GET /requests/{id}/cancel': ({ request }) => get(`/requests/${request}/cancel`),
    'POST /requests/{id}/cancel': async ({ spare }) =>
      post(`/requests/${await spare.request()}/cancel`),
    'GET /request-rounds/{id}/cancel': ({ round }) => get(`/request-rounds/${round}/cancel`),
    'POST /request-rounds/{id}/cancel': async ({ spare }) =>
      post(`/request-rounds/${await spare.round()}/cancel`),
    'POST /request-items/{id}/accept': async ({ spare }) =>
      post(`/request-items/${await spare.item()}/accept`),
    'POST /request-items/{id}/return': async ({ spare }) =>
      post(`/request-items/${await spare.item()}/return`, { reason: 'Unsigned' }),
    'POST /request-templates/{id}/forget': async () =>
      post(`/request-templates/${(await incoming.template()).id}/forget`),

    'an upload': ({ client }) => ({
      line: 'POST /uploads',
      metadata: { client, hold: '' },
      file: '',
    }),
    'an upload, continued': (_, caller) => append(memberActor(caller)),
    "an upload, a colleague's": () => append(),
  };
}

export const consoleIncomingProbes = (
  { responsible }: World,
  { client, request, round }: Aim,
): PageQuery[] =>
  [
    ...[
      `/incoming?client=${client}`,
      '/incoming?state=all',
      `/incoming?responsible=${responsible}`,
    ],
    ...[`/requests?client=${client}`, `/requests?round=${round}`, `/requests?after=${request}`],
    `/requests/new?client=${client}`,
  ].map(get);
