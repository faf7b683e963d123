import { sql } from 'slonik';
import type { Test } from 'tap';
import { call } from '../../support/api.ts';
import { waitFor } from '../../support/wait.ts';
import {
  formsIn,
  signInByPass,
  signInFromBot,
  type InboxVisitor,
} from '../../support/web-inbox.ts';
import { CONTENT } from './fixtures.ts';
import { TUS_HEADERS } from './incoming-fixtures.ts';
import { watchState } from './state.ts';
import { readTable } from './table.ts';
import { leaksIn } from './walk.ts';
import type { World } from './world.ts';

/**
 * How files come to the web inbox. The upload and the file are those of `account`. `pass` is another
 * person at the same client, and `staff` sends an admin's key and console cookie.
 */
const TABLE = readTable(`
                                stranger  staff  pass  account
  begin, for another client     403       403    422   422
  form, for another client      403       403    422   422
  ask how far                   403       403    404   200
  continue                      403       403    404   204
  give up                       403       403    404   204
  begin                         403       403    201   201
  form                          403       403    303   303
`);

type Headers = Record<string, string>;

export async function checkWebInboxFiles(t: Test, world: World) {
  const { stack, make, own, others } = world;
  const origin = stack.publicUrl;
  const secrets = await world.secrets();
  const account = await signInFromBot(origin, stack.chat(Number(own.account)));
  const pass = await signInByPass(await make.post(`/clients/${own.client}/passes`));
  const { member, key } = world.callers.find(({ column }) => column === 'admin')!;

  const headersOf = async (visitor: InboxVisitor): Promise<Headers> => ({
    cookie: [...visitor.cookies].map((pair) => pair.join('=')).join('; '),
    'x-form-token': formsIn((await visitor.open()).text)[0].fields.token,
  });
  const visitors: Record<string, Headers> = {
    stranger: {},
    staff: {
      cookie: member!.cookie,
      authorization: `Bearer ${key!.key}`,
      'x-form-token': member!.token,
    },
    pass: await headersOf(pass),
    account: await headersOf(account),
  };

  const send = (
    who: Headers,
    method: string,
    path: string,
    headers = {},
    body?: RequestInit['body'],
  ) =>
    call(`${origin}/my/uploads${path}`, {
      method,
      body,
      redirect: 'manual',
      headers: { origin, ...who, ...headers },
    });
  const begin = (who: Headers, client: string, filename = 'scan.pdf') =>
    send(who, 'POST', '', TUS_HEADERS.begin({ client, filename }));
  const begun = async () =>
    (await begin(visitors.account, own.clientId, 'private.pdf')).headers
      .get('location')!
      .split('/')
      .at(-1)!;
  function form(who: Headers, client: string) {
    const body = new FormData();
    body.append('token', who['x-form-token'] ?? '');
    body.append('client', client);
    body.append('files', new File([CONTENT], 'form.pdf'));
    return send(who, 'POST', '/form', {}, body);
  }
  const steps: Record<string, (who: Headers, id: string) => ReturnType<typeof send>> = {
    'begin, for another client': (who) => begin(who, others.clientId),
    'form, for another client': (who) => form(who, others.clientId),
    'ask how far': (who, id) => send(who, 'HEAD', `/${id}`, TUS_HEADERS.plain),
    continue: (who, id) => send(who, 'PATCH', `/${id}`, TUS_HEADERS.append, CONTENT),
    'give up': (who, id) => send(who, 'DELETE', `/${id}`, TUS_HEADERS.plain),
    begin: (who) => begin(who, own.clientId),
    form: (who) => form(who, own.clientId),
  };
  const untaken = sql.unsafe`select from client_uploads where is_whole and document_id is null`;
  const allTaken = () =>
    waitFor(async () => !(await stack.database.exists(untaken)), 'the office to take the uploads');

  for (const [row, cells] of TABLE) {
    const id = await begun();
    for (const [column, who] of Object.entries(visitors)) {
      const changes = Number(cells[column]) >= 400 && (await watchState(stack));
      const { status, body } = await steps[row](who, id);
      t.strictSame(
        [String(status), leaksIn(JSON.stringify(body), secrets), changes ? await changes() : []],
        [cells[column], [], []],
        `${row} as ${column}`,
      );
      await allTaken();
    }
  }

  t.match((await account.open('/my/send')).text, 'private.pdf');
  t.notMatch((await pass.open('/my/send')).text, 'private.pdf', "nobody sees a colleague's files");
  const token = visitors.pass['x-form-token'];
  const files = [await own.spare.file(), await begun(), others.file];
  const changes = await watchState(stack);
  for (const file of files)
    await pass.submit({ action: '/my/send/take-back', fields: { token, file } });
  await pass.submit({
    action: '/my/send/nothing',
    fields: { token, item: others.item, nothing: 'true' },
  });
  t.strictSame(await changes(), [], "nor takes them back, nor answers another client's item");
}
