import { call } from '../../support/api.ts';
import type { Aim } from './aim.ts';
import { memberActor, type Caller } from './callers.ts';
import { CONTENT, NEXT_WEEK, offered, type BatchStage } from './fixtures.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

export interface PageQuery {
  /** As in `GET /clients`. */
  line: string;
  form?: Record<string, string>;
  /** As the console's scripts send one. */
  file?: string;
  /** Those of tus, and the metadata of an upload that is to begin. */
  headers?: Record<string, string>;
  metadata?: Record<string, string>;
  /** As a browser sends them, by name. */
  files?: Record<string, string>;
  /** In place of the caller's usual one. */
  session?: { cookie: string; token: string };
}

const get = (path: string): PageQuery => ({ line: `GET ${path}` });
const post = (path: string, form = {}): PageQuery => ({ line: `POST ${path}`, form });
const upload = (path: string, file = CONTENT): PageQuery => ({ line: `POST ${path}`, file });
const planOf = (path: string, more = {}) => JSON.stringify({ files: [offered(path)], ...more });

export function consoleCases(world: World): Record<string, Case<PageQuery>> {
  const { stack, make, own, others, callers } = world;
  const admin = callers.find(({ column }) => column === 'admin')!;
  const plain = (...paths: string[]) =>
    Object.fromEntries(paths.map((path) => [`GET ${path}`, () => get(path)]));
  const member = async () => (await make.member()).id;
  const key = async () => (await make.key()).id;
  const subscription = async (maker: Caller) =>
    `/subscriptions/${await make.subscription(memberActor(maker))}`;
  const paused = (request: PageQuery) => () => make.pause(own, others).then(() => request);
  const importing = (path: string) => () => ({
    line: `POST ${path}`,
    files: { 'clients.csv': `code,name\n${make.unique('new')},New` },
  });
  const onBatch =
    (stage: BatchStage, request: (path: string) => PageQuery): Case<PageQuery> =>
    async ({ spare }, caller) =>
      request(`/batches/${await spare.batch(stage, memberActor(caller))}`);

  const below = (url: string) => url.slice(url.indexOf('/console') + '/console'.length);
  const signInLink = async (id: string) => (await make.post(`/staff/${id}/sign-in-links`)).url;

  async function secondSession({ member }: Caller) {
    if (!member) return undefined;
    const init = {
      method: 'POST',
      headers: { origin: stack.publicUrl },
      redirect: 'manual',
    } as const;
    const entered = await call(await signInLink(member.staff.id), init);
    const cookie = entered.headers.getSetCookie()[0].split(';')[0];
    const { body } = await member.request('', { headers: { cookie } });
    return { cookie, token: /name="token" value="([^"]+)"/.exec(body)![1] };
  }

  /** The page of a new invitation. Whoever cannot make one tries an admin's. */
  async function madePage({ member }: Caller, session?: PageQuery['session']): Promise<PageQuery> {
    const answer = await member?.request(`/clients/${own.client}/invitations`, {
      method: 'POST',
      headers: { cookie: (session ?? member).cookie },
      body: new URLSearchParams({ token: (session ?? member).token }),
    });
    const location = answer?.headers.get('location');
    if (!location && member === admin.member) throw new Error('An admin made no invitation');
    return location ? get(below(location)) : madePage(admin);
  }

  return {
    ...plain('/', '/clients', '/import', '/invitations', '/documents', '/batches', '/batches/new'),
    ...plain('/board', '/board/export', '/calls', '/journal', '/keys', '/keys/new'),
    ...plain('/staff', '/staff/new', '/staff/former'),
    'any other path': () => get('/nothing'),
    'GET /assets/{version}/{name}': () => get('/assets/1/console.css'),
    'GET /sign-in/{secret}': async () => get(below(await signInLink(await member()))),
    'POST /sign-in/{secret}': async () => post(below(await signInLink(await member()))),
    'GET /invitation/{secret}': async () => get(below(await make.mailedMember())),
    'POST /invitation/{secret}': async () => post(below(await make.mailedMember())),
    'POST /passkey-sign-in/options': () => post('/passkey-sign-in/options'),
    'POST /passkey-sign-in': () => post('/passkey-sign-in', { answer: '{"id":"AAAA"}' }),
    ...plain('/passkeys'),
    'POST /passkeys/options': () => post('/passkeys/options'),
    'POST /passkeys': () => post('/passkeys', { answer: '{"id":"AAAA"}' }),
    'POST /passkeys/{id}/remove': async () =>
      post(`/passkeys/${await make.passkey(await member())}/remove`),
    "POST /passkeys/{id}/remove, one's own": async (_, caller) => {
      const owner = caller.member?.staff.id ?? (await member());
      // The last one would be refused.
      await make.passkey(owner);
      return post(`/passkeys/${await make.passkey(owner)}/remove`);
    },
    'POST /sign-out': async (_, caller) => ({
      ...post('/sign-out'),
      session: await secondSession(caller),
    }),
    'POST /language': () => post('/language', { language: 'en' }),

    'GET /clients/{code}': ({ client }) => get(`/clients/${client}`),
    'POST /clients': () => post('/clients', { code: make.unique('new'), name: 'New' }),
    'POST /import/preview': importing('/import/preview'),
    'POST /import': importing('/import'),
    'POST /clients/{code}/responsible': async ({ client }) =>
      post(`/clients/${client}/responsible`, { responsible: await member() }),
    'POST /clients/{code}/code': async ({ spare }) =>
      post(`/clients/${await spare.client()}/code`, { code: make.unique('recoded') }),
    'POST /clients/{code}/name': ({ client }) =>
      post(`/clients/${client}/name`, { name: make.unique('Example ') }),
    'POST /clients/{code}/contacts': ({ client }) =>
      post(`/clients/${client}/contacts`, { contactName: make.unique('Director ') }),
    'GET /clients/{code}/data': ({ client }) => get(`/clients/${client}/data`),
    'POST /clients/{code}/export': ({ client }) => post(`/clients/${client}/export`),
    async 'POST /clients/{code}/erasure'({ spare }) {
      const confirm = await spare.client();
      return post(`/clients/${confirm}/erasure`, { confirm });
    },

    'POST /invitations': () => post('/invitations'),
    'POST /clients/{code}/invitations': ({ client }) => post(`/clients/${client}/invitations`),
    'POST /invitations/{id}/renewal': async ({ spare }) =>
      post(`/invitations/${await spare.invitation()}/renewal`),
    'POST /invitations/{id}/cancel': async ({ spare }) =>
      post(`/invitations/${await spare.invitation()}/cancel`),
    'POST /invitations/{id}/renewal, of staff': async () =>
      post(`/invitations/${(await make.member()).invitation}/renewal`),
    'POST /clients/{code}/passes': ({ client }) => post(`/clients/${client}/passes`),
    'POST /passes/{id}/cancel': async ({ spare }) => post(`/passes/${await spare.pass()}/cancel`),
    'GET /made/{id}': (_, caller) => madePage(caller),
    'GET /made/{id}, of another session': async (_, caller) =>
      madePage(caller, await secondSession(caller)),
    'GET /clients/{code}/accounts/{account}/unbind': ({ client, account }) =>
      get(`/clients/${client}/accounts/${account}/unbind`),
    'POST /clients/{code}/accounts/{account}/unbind': async ({ client, spare }) =>
      post(`/clients/${client}/accounts/${await spare.account()}/unbind`),

    'GET /documents/{id}': ({ document }) => get(`/documents/${document}`),
    'GET /documents/{id}/proof': ({ document }) => get(`/documents/${document}/proof`),
    'GET /sendings/{id}/proof': ({ sending }) => get(`/sendings/${sending}/proof`),
    'GET /documents/{id}/record': ({ document }) => get(`/documents/${document}/record`),
    'POST /clients/{code}/documents': ({ client, fileName }) =>
      upload(`/clients/${client}/documents?name=${fileName()}`),
    'POST /clients/{code}/documents, as a form': ({ client, fileName }) => ({
      line: `POST /clients/${client}/documents`,
      files: { [fileName()]: CONTENT },
    }),
    'POST /documents/{id}/accounts': async ({ account, spare }) =>
      post(`/documents/${await spare.document()}/accounts`, {
        audience: 'chosen',
        accounts: account,
      }),
    ...plain('/board/documents'),
    'GET /sendings/{id}': ({ sending }) => get(`/sendings/${sending}`),
    'GET /clients/{code}/calls': ({ client }) => get(`/clients/${client}/calls`),
    'POST /clients/{code}/follow-up': ({ client }) =>
      post(`/clients/${client}/follow-up`, { note: make.unique('Called '), until: NEXT_WEEK }),
    'POST /clients/{code}/put-off/undo': ({ client }) => post(`/clients/${client}/put-off/undo`),
    'POST /sendings/{id}/reminder': ({ sending }) => post(`/sendings/${sending}/reminder`),
    'POST /sendings/{id}/paper': ({ sending }) => post(`/sendings/${sending}/paper`),
    'POST /sendings/{id}/paper/undo': ({ sending }) => post(`/sendings/${sending}/paper/undo`),
    'POST /clients/{code}/sendings': ({ client }) =>
      post(`/clients/${client}/sendings`, { title: 'May' }),
    'POST /sendings/{id}/close': async ({ spare }) =>
      post(`/sendings/${await spare.sending()}/close`),
    'POST /sendings/{id}/words': async ({ spare }) =>
      post(`/sendings/${await spare.sending()}/words`, { title: 'June' }),
    'GET /documents/{id}/replace': ({ document }) => get(`/documents/${document}/replace`),
    'POST /documents/{id}/replace': async ({ spare, fileName }) => ({
      line: `POST /documents/${await spare.document()}/replace`,
      files: { [fileName()]: CONTENT },
    }),
    'GET /documents/{id}/recall': ({ document }) => get(`/documents/${document}/recall`),
    'POST /documents/{id}/recall': async ({ spare }) =>
      post(`/documents/${await spare.document()}/recall`),

    ...plain('/batches/rules'),
    'POST /batches/rules': ({ client, fileName }) =>
      post('/batches/rules', { name: fileName(), client }),
    'POST /batches/rules, a pattern': () =>
      post('/batches/rules', { pattern: make.unique('{code} no ') }),
    'POST /batches/rules/{id}/forget': async ({ spare }) =>
      post(`/batches/rules/${await spare.rule()}/forget`),
    'GET /batches/clients': () => get('/batches/clients?q=example'),
    'GET /batches/clients/{code}': ({ client }) => get(`/batches/clients/${client}`),
    'POST /batches/sift': () => upload('/batches/sift', '["a/Thumbs.db"]'),
    'POST /batches/answers': ({ client }) =>
      upload(
        '/batches/answers',
        JSON.stringify({
          patterns: [],
          folderNames: [{ name: make.unique('Folder '), client }],
          save: true,
        }),
      ),
    'GET /batches/{id}': ({ batch }) => get(`/batches/${batch}`),
    'POST /batches/plan': ({ client }) => upload('/batches/plan', planOf(`${client}/plan.pdf`)),
    'POST /batches': (aim) =>
      upload('/batches', planOf(`${aim.client}/${aim.fileName()}`, { name: 'Acts' })),
    'POST /batches/{id}/files/{number}': onBatch('planned', (path) => upload(`${path}/files/0`)),
    'POST /batches/{id}/send': onBatch('uploaded', (path) => post(`${path}/send`)),
    'POST /batches/{id}/undo': onBatch('planned', (path) => post(`${path}/undo`)),
    'GET /batches/{id}/recall': onBatch('released', (path) => get(`${path}/recall`)),
    'POST /batches/{id}/recall': onBatch('released', (path) => post(`${path}/recall`)),
    'POST /batches/{id}/recall, shared': async (_, caller) =>
      post(`/batches/${await world.spareSharedBatch('released', memberActor(caller))}/recall`),

    ...plain('/subscriptions', '/subscriptions/new', '/guide'),
    'POST /subscriptions': () =>
      post('/subscriptions', { ...make.subscriber, types: make.subscriber.types[0] }),
    'GET /subscriptions/{id}': async (_, caller) => get(await subscription(caller)),
    'POST /subscriptions/{id}/retry': async (_, caller) =>
      post(`${await subscription(caller)}/retry`),
    'GET /subscriptions/{id}/remove': async (_, caller) =>
      get(`${await subscription(caller)}/remove`),
    'POST /subscriptions/{id}/remove': async (_, caller) =>
      post(`${await subscription(caller)}/remove`),

    'GET /staff/{id}': () => get(`/staff/${world.responsible}`),
    'GET /staff/{id}/remove': () => get(`/staff/${world.responsible}/remove`),
    'POST /staff': () => post('/staff', { name: 'New', role: 'admin' }),
    'POST /staff/{id}/role': async () => post(`/staff/${await member()}/role`, { role: 'admin' }),
    'POST /staff/{id}/clients': async ({ client }) =>
      post(`/staff/${await member()}/clients`, { clients: client }),
    'POST /staff/{id}/invitations': async () => post(`/staff/${await member()}/invitations`),
    'POST /staff/{id}/sign-in-links': async () => post(`/staff/${await member()}/sign-in-links`),
    'POST /staff/{id}/remove': async () => post(`/staff/${await member()}/remove`),
    'POST /keys': () => post('/keys', { name: 'New', role: 'admin' }),
    'GET /keys/{id}/revoke': () => get(`/keys/${admin.key!.id}/revoke`),
    'POST /keys/{id}/revoke': async () => post(`/keys/${await key()}/revoke`),

    'GET /pause': paused(get('/pause')),
    'POST /pause': paused(post('/pause')),
  };
}

export function consoleProbes({ responsible }: World, aim: Aim): PageQuery[] {
  const { client, document, sending, invitation, batch } = aim;
  return [
    ...[
      `/clients?q=${client}`,
      '/clients?q=example',
      `/clients?after=${client}`,
      '/clients?accounts=none',
    ],
    ...[`/documents?q=${client}`, `/documents?client=${client}`, `/documents?after=${document}`],
    ...[`/invitations?after=${invitation}`, `/batches?after=${batch}`, `/batches/${batch}`],
    `/documents?sending=${sending}`,
    ...[`/board?client=${client}`, `/board?batch=${batch}`, `/board?after=${sending}`],
    `/board/documents?after=${document}`,
    ...[`/board/export?client=${client}`, `/board/export?batch=${batch}`],
    ...[`/calls?after=${client}`, `/journal?client=${client}`],
    ...['/clients', '/board', '/calls'].map((path) => `${path}?responsible=${responsible}`),
  ].map(get);
}

export const consoleCrossings = ({ own }: World, { account }: Aim): PageQuery[] => [
  upload(`/clients/${own.client}/documents?name=a.pdf&accounts=${account}`),
  post(`/documents/${own.document}/accounts`, { audience: 'chosen', accounts: account }),
  get(`/clients/${own.client}/accounts/${account}/unbind`),
  post(`/clients/${own.client}/accounts/${account}/unbind`),
];
