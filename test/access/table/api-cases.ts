import type { Aim } from './aim.ts';
import { keyActor, type Caller } from './callers.ts';
import { CONTENT, NEXT_WEEK, offered, type BatchStage } from './fixtures.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

export interface ApiRequest {
  /** As in `GET /clients`. */
  line: string;
  json?: object;
  file?: string;
  headers?: Record<string, string>;
  /** Of a resumable upload that is to begin. */
  metadata?: Record<string, string>;
}

const get = (path: string): ApiRequest => ({ line: `GET ${path}` });
const post = (path: string, json?: object): ApiRequest => ({ line: `POST ${path}`, json });
const upload = (path: string, file = CONTENT): ApiRequest => ({ line: `POST ${path}`, file });
const remove = (path: string): ApiRequest => ({ line: `DELETE ${path}` });

export function apiCases(world: World): Record<string, Case<ApiRequest>> {
  const { make, own, others } = world;
  const plain = (...paths: string[]) =>
    Object.fromEntries(paths.map((path) => [`GET ${path}`, () => get(path)]));
  const member = async () => (await make.member()).id;
  const key = async () => (await make.key()).id;
  const subscription = async (maker?: Caller) =>
    `/subscriptions/${await make.subscription(maker && keyActor(maker))}`;
  const paused = (request: ApiRequest) => () => make.pause(own, others).then(() => request);

  function batchStep(row: string, stage: BatchStage, request: (id: string) => ApiRequest) {
    return {
      [row]: async (aim: Aim, caller: Caller) =>
        request(await aim.spare.batch(stage, keyActor(caller))),
      [`${row}, shared`]: async (_: Aim, caller: Caller) =>
        request(await world.spareSharedBatch(stage, keyActor(caller))),
    };
  }

  return {
    ...plain('/openapi.json', '/clients', '/invitations', '/documents', '/batches', '/board'),
    ...plain('/board/progress', '/calls', '/staff', '/keys', '/status', '/backups', '/webhook'),
    ...plain('/status/warnings'),
    'GET /journal': () => get('/journal?limit=1000'),

    'GET /clients/{code}': ({ client }) => get(`/clients/${client}`),
    'POST /clients': () => post('/clients', { code: make.unique('new'), name: 'New' }),
    'POST /client-imports': () => upload('/client-imports', `code,name\n${make.unique('new')},New`),
    'POST /client-imports, dry run': () =>
      upload('/client-imports?dryRun=true', `code,name\n${own.client},Guess`),
    'POST /clients/{code}/responsible': async ({ client }) =>
      post(`/clients/${client}/responsible`, { responsible: await member() }),
    'POST /clients/{code}/code': async ({ spare }) =>
      post(`/clients/${await spare.client()}/code`, { code: make.unique('recoded') }),
    'POST /clients/{code}/name': ({ client }) =>
      post(`/clients/${client}/name`, { name: make.unique('Example ') }),
    'POST /clients/{code}/contacts': ({ client }) =>
      post(`/clients/${client}/contacts`, { contacts: [{ name: make.unique('Director ') }] }),
    'POST /clients/{code}/export': ({ client }) => post(`/clients/${client}/export`),
    async 'POST /clients/{code}/erasure'({ spare }) {
      const confirm = await spare.client();
      return post(`/clients/${confirm}/erasure`, { confirm });
    },

    ...plain('/board/sendings', '/put-offs'),
    'GET /clients/{code}/calls': ({ client }) => get(`/clients/${client}/calls`),
    'POST /clients/{code}/calls': ({ client }) =>
      post(`/clients/${client}/calls`, { note: make.unique('Called ') }),
    'POST /clients/{code}/put-off': ({ client }) =>
      post(`/clients/${client}/put-off`, { until: NEXT_WEEK }),
    'DELETE /clients/{code}/put-off': ({ client }) => remove(`/clients/${client}/put-off`),
    'POST /sendings/{id}/reminder': ({ sending }) => post(`/sendings/${sending}/reminder`),
    'POST /sendings/{id}/paper': ({ sending }) => post(`/sendings/${sending}/paper`),
    'DELETE /sendings/{id}/paper': ({ sending }) => remove(`/sendings/${sending}/paper`),

    ...plain('/sendings'),
    'GET /sendings/{id}': ({ sending }) => get(`/sendings/${sending}`),
    'POST /clients/{code}/sendings': ({ client }) =>
      post(`/clients/${client}/sendings`, { title: 'May' }),
    'POST /sendings/{id}/close': async ({ spare }) =>
      post(`/sendings/${await spare.sending()}/close`),
    'POST /sendings/{id}/open': async ({ spare }) =>
      post(`/sendings/${await spare.sending()}/open`),
    'POST /sendings/{id}/words': ({ sending }) =>
      post(`/sendings/${sending}/words`, { note: make.unique('Note ') }),

    'GET /clients/{code}/invitations': ({ client }) => get(`/clients/${client}/invitations`),
    'GET /clients/{code}/accounts': ({ client }) => get(`/clients/${client}/accounts`),
    'GET /clients/{code}/passes': ({ client }) => get(`/clients/${client}/passes`),
    'GET /passes/{id}': ({ pass }) => get(`/passes/${pass}`),
    'POST /clients/{code}/passes': ({ client }) => post(`/clients/${client}/passes`),
    'DELETE /passes/{id}': async ({ spare }) => remove(`/passes/${await spare.pass()}`),
    'POST /invitations': () => post('/invitations'),
    'POST /clients/{code}/invitations': ({ client }) =>
      post(`/clients/${client}/invitations`, { name: 'Director' }),
    'POST /invitations/{id}/renewal': async ({ spare }) =>
      post(`/invitations/${await spare.invitation()}/renewal`),
    'DELETE /invitations/{id}': async ({ spare }) =>
      remove(`/invitations/${await spare.invitation()}`),
    'POST /invitations/{id}/renewal, of staff': async () =>
      post(`/invitations/${(await make.member()).invitation}/renewal`),
    'DELETE /invitations/{id}, of staff': async () =>
      remove(`/invitations/${(await make.member()).invitation}`),
    'DELETE /clients/{code}/accounts/{account}': async ({ client, spare }) =>
      remove(`/clients/${client}/accounts/${await spare.account()}`),

    ...plain('/matching-rules'),
    'GET /batches/{id}/files': ({ batch }) => get(`/batches/${batch}/files`),
    'POST /matching-rules': ({ client }) =>
      post('/matching-rules', { folderNames: [{ name: make.unique('Folder '), client }] }),
    'POST /matching-rules, a pattern': () =>
      post('/matching-rules', { patterns: [make.unique('{code} no ')] }),
    'DELETE /matching-rules/{id}': async ({ spare }) =>
      remove(`/matching-rules/${await spare.rule()}`),
    "DELETE /matching-rules/{id}, the office's": async ({ client }) =>
      remove(`/matching-rules/${await make.rule(client, false)}`),

    'GET /documents/{id}': ({ document }) => get(`/documents/${document}`),
    'GET /documents/{id}/links': ({ document }) => get(`/documents/${document}/links`),
    'GET /documents/{id}/proof': ({ document }) => get(`/documents/${document}/proof`),
    'GET /sendings/{id}/proof': ({ sending }) => get(`/sendings/${sending}/proof`),
    'GET /documents/{id}/record': ({ document }) => get(`/documents/${document}/record`),
    'POST /clients/{code}/documents': ({ client }) =>
      upload(`/clients/${client}/documents?name=a.pdf`),
    'POST /documents/{id}/accounts': async ({ account, spare }) =>
      post(`/documents/${await spare.document()}/accounts`, { accounts: [Number(account)] }),
    'POST /documents/{id}/recall': async ({ spare }) =>
      post(`/documents/${await spare.document()}/recall`),

    'GET /batches/{id}': ({ batch }) => get(`/batches/${batch}`),
    'GET /batches/{id}/taken': ({ batch }) => get(`/batches/${batch}/taken`),
    'POST /batch-plans': ({ client }) =>
      post('/batch-plans', { files: [offered(`${client}/plan.pdf`)] }),
    'POST /batches': ({ client, fileName }) =>
      post('/batches', {
        name: 'Acts',
        files: [offered(`${client}/${fileName()}`)],
      }),
    ...batchStep('POST /batches/{id}/files/{number}', 'planned', (id) =>
      upload(`/batches/${id}/files/0`),
    ),
    ...batchStep('POST /batches/{id}/send', 'uploaded', (id) => post(`/batches/${id}/send`)),
    ...batchStep('POST /batches/{id}/undo', 'planned', (id) => post(`/batches/${id}/undo`)),
    ...batchStep('POST /batches/{id}/recall', 'released', (id) => post(`/batches/${id}/recall`)),

    ...plain('/subscriptions'),
    'POST /subscriptions': () => post('/subscriptions', make.subscriber),
    'GET /subscriptions/{id}': async (_, caller) => get(await subscription(caller)),
    'GET /subscriptions/{id}/attempts': async (_, caller) =>
      get(`${await subscription(caller)}/attempts`),
    'POST /subscriptions/{id}/retry': async (_, caller) =>
      post(`${await subscription(caller)}/retry`),
    'DELETE /subscriptions/{id}': async (_, caller) => remove(await subscription(caller)),
    "GET /subscriptions/{id}, another's": async () => get(await subscription()),
    "DELETE /subscriptions/{id}, another's": async () => remove(await subscription()),

    'GET /staff/{id}/grants': async () => get(`/staff/${await member()}/grants`),
    'POST /staff/invitations': () => post('/staff/invitations', { name: 'New', role: 'admin' }),
    'POST /staff/{id}/invitations': async () => post(`/staff/${await member()}/invitations`, {}),
    'POST /staff/{id}/sign-in-links': async () => post(`/staff/${await member()}/sign-in-links`),
    'GET /staff/{id}/passkeys': async () => get(`/staff/${await member()}/passkeys`),
    'DELETE /passkeys/{id}': async () => remove(`/passkeys/${await make.passkey(await member())}`),
    'POST /staff/{id}/confirmation': async () =>
      post(`/staff/${await make.held(await member())}/confirmation`),
    'POST /staff/{id}/role': async () => post(`/staff/${await member()}/role`, { role: 'admin' }),
    'POST /staff/{id}/clients': async ({ client }) =>
      post(`/staff/${await member()}/clients`, { clients: [client] }),
    'POST /staff/{id}/removal': async () => post(`/staff/${await member()}/removal`, {}),
    'DELETE /staff/{id}': async () => remove(`/staff/${await member()}`),
    'GET /keys/{id}/grants': async () => get(`/keys/${await key()}/grants`),
    'POST /keys': () => post('/keys', { name: 'New', role: 'admin' }),
    'POST /keys/{id}/confirmation': async () =>
      post(`/keys/${await make.held(await key(), 'api_keys')}/confirmation`),
    'POST /keys/{id}/revocation': async () => post(`/keys/${await key()}/revocation`, {}),
    'DELETE /keys/{id}': async () => remove(`/keys/${await key()}`),

    'GET /pause': paused(get('/pause')),
    'DELETE /pause': paused(remove('/pause')),
    'GET /backups/{id}': async () => get(`/backups/${(await make.post('/backups', {})).id}`),
    'POST /backups': () => post('/backups', { newRepository: true }),
    ...plain('/journal/keys'),
    'POST /journal/runs': () => post('/journal/runs', { kind: 'check' }),
    'GET /journal/runs/{id}': async () =>
      get(`/journal/runs/${(await make.post('/journal/runs', { kind: 'check' })).id}`),
    'POST /webhook': () => post('/webhook'),
    'POST /alerts/test': () => post('/alerts/test'),
  };
}

export function apiProbes(
  { responsible }: World,
  { client, document, sending, invitation, batch }: Aim,
): ApiRequest[] {
  const manifest = { content: btoa(`file,code\nplan.pdf,${client}`) };
  return [
    ...[`/clients?search=${client}`, '/clients?search=example', `/clients?after=${client}`],
    ...['/clients?accounts=none', '/clients?limit=1', '/documents?search=example'],
    ...[
      `/documents?search=${client}`,
      `/documents?client=${client}`,
      `/documents?after=${document}`,
    ],
    ...[`/invitations?after=${invitation}`, `/invitations?expired=true&after=${invitation}`],
    ...[`/sendings?client=${client}`, `/sendings?batch=${batch}`, `/sendings?after=${sending}`],
    ...[`/documents?sending=${sending}`, '/documents?search=taxes', '/sendings?limit=1'],
    ...[`/batches?after=${batch}`, `/batches/${batch}`, `/batches/${batch}/taken`],
    ...[`/board?client=${client}`, `/board?batch=${batch}`, `/board?after=${document}`],
    ...[`/board/sendings?after=${sending}`, `/board/sendings?sending=${sending}`],
    ...[`/board/sendings?batch=${batch}`, `/put-offs?client=${client}`],
    ...[`/board/progress?client=${client}`, `/board/progress?batch=${batch}`],
    ...['/board?stage=outstanding', `/calls?after=${client}`, '/journal?order=newest'],
    ...['/clients', '/board', '/board/sendings', '/board/progress', '/calls'].map(
      (path) => `${path}?responsible=${responsible}`,
    ),
    ...[`/journal?client=${client}`, `/journal?document=${document}`],
  ]
    .map(get)
    .concat(
      post('/batch-plans', { files: [offered(`act ${client}.pdf`)] }),
      post('/batch-plans', { files: [offered('plan.pdf')], folder: client }),
      post('/batch-plans', { files: [offered('plan.pdf')], manifest, folder: client }),
    );
}

export function apiCrossings({ own }: World, aim: Aim): ApiRequest[] {
  const accounts = [Number(aim.account)];
  return [
    upload(`/clients/${own.client}/documents?name=a.pdf&replaces=${aim.document}`),
    upload(`/clients/${own.client}/documents?name=a.pdf&accounts=${aim.account}`),
    upload(`/clients/${own.client}/documents?name=a.pdf&sending=${aim.sending}`),
    post(`/documents/${own.document}/accounts`, { accounts }),
    post('/batch-plans', { files: [{ ...offered(`${own.client}/plan.pdf`), accounts }] }),
    remove(`/clients/${own.client}/accounts/${aim.account}`),
    get(`/clients/${own.client}/passes?after=${aim.pass}`),
    get(`/clients/${own.client}/invitations?after=${aim.invitation}`),
    get(`/documents?client=${own.client}&after=${aim.document}`),
  ];
}
