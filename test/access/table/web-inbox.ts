import type { Test } from 'tap';
import { ROUTES } from '../../../services/inbox/routes.ts';
import { sendingOf } from '../../support/deliveries.ts';
import {
  askForSignInLink,
  createInboxVisitor,
  formsIn,
  signInByPass,
  signInFromBot,
} from '../../support/web-inbox.ts';
import { offeredBy } from './surface.ts';
import { readTable } from './table.ts';
import { leaksIn } from './walk.ts';
import type { World } from './world.ts';

/**
 * The web inbox. `staff` sends an admin's key and console cookie, `account` has signed in from the
 * bot, and `pass` by a PIN. A signed-out visitor's GET gets the ways in, which is `in` here.
 */
const TABLE = readTable(`
                                            stranger  staff  account  pass
  GET /my                                   in        in     200      200
  GET /my/sendings/*                        in        in     200      200
  GET /my/proofs                            in        in     200      200
  GET /my/proofs/*                          in        in     200      200
  GET /my/proof-files/*                     in        in     200      200
  GET /my/sendings/*, of another client     in        in     404      404
  GET /my/proofs/*, of another client       in        in     404      404
  GET /my/proof-files/*, of another client  in        in     404      404
  GET /my/documents/*                       in        in     200      200
  GET /my/documents/*, of another client    in        in     404      404
  GET /my/documents/*, for other accounts   in        in     404      404
  POST /my/links                            403       403    307      307
  POST /my/links, of another client         403       403    404      404
  POST /my/links, for another's sending     403       403    404      404
  POST /my/links, for other accounts        403       403    404      404
  POST /my/receipts                         403       403    303      303
  GET /my/send                              in        in     200      200
  GET /my/send, for another's item          in        in     200      200
  POST /my/send/take-back                   403       403    303      303
  POST /my/send/nothing                     403       403    303      303
  POST /my/language                         403       403    303      303
  GET /my/invitation/*, unknown             410       410    303      303
  POST /my/invitation/*, unknown            410       410    303      303
  GET /my/notice/*, unknown                 303       303    303      303
  POST /my/notice/*, unknown                303       303    303      303
  GET /my/mail                              200       200    200      200
  POST /my/mail                             303       303    303      303
  POST /my/sign-out                         403       403    303      303

  # A sign-in link, or a pass with its PIN, is its own right.
  GET /my/sign-in/*                         200       200    200      200
  GET /my/pass                              200       200    200      200
  GET /my/pass/*                            200       200    200      200
  POST /my/sign-in/*                        303       303    303      303
  POST /my/pass                             303       303    303      303
  POST /my/pass/*                           303       303    303      303
`);

export async function checkWebInbox(t: Test, world: World) {
  const { stack, make, own, others } = world;
  t.strictSame(
    [...new Set([...TABLE.keys()].map(offeredBy))].sort(),
    ROUTES.map(({ method, path }) => `${method} ${path}`).sort(),
    'the table lists every page',
  );

  const chat = stack.chat(Number(own.account));
  const pass = await make.post(`/clients/${own.client}/passes`);
  const [document, unchosen] = [await make.document(own.client), await make.document(own.client)];
  await make.post(`/documents/${unchosen}/accounts`, { accounts: [world.sharedAccount] });
  const [sending, othersSending] = [
    await sendingOf(stack, document),
    await sendingOf(stack, others.document),
  ];
  /** By row: what stands for `*`, and the form's fields. */
  const requests: Record<string, () => unknown> = {
    'GET /my/sendings/*': () => [sending],
    'GET /my/sendings/*, of another client': () => [othersSending],
    'GET /my/proofs/*': () => [sending],
    'GET /my/proofs/*, of another client': () => [othersSending],
    'GET /my/proof-files/*': () => [sending],
    'GET /my/proof-files/*, of another client': () => [othersSending],
    'GET /my/documents/*': () => [document],
    'GET /my/documents/*, of another client': () => [others.document],
    'GET /my/documents/*, for other accounts': () => [unchosen],
    'POST /my/links': () => ['', { for: document }],
    'POST /my/links, of another client': () => ['', { for: others.document }],
    "POST /my/links, for another's sending": () => ['', { for: `all:${othersSending}` }],
    'POST /my/links, for other accounts': () => ['', { for: unchosen }],
    'POST /my/receipts': () => ['', { for: `all:${sending}` }],
    "GET /my/send, for another's item": () => [`?item=${others.item}`],
    'POST /my/send/take-back': async () => ['', { file: await own.spare.file() }],
    'POST /my/send/nothing': () => ['', { item: own.item, nothing: 'true' }],
    'GET /my/sign-in/*': async () => [lastOf(await askForSignInLink(chat))],
    'POST /my/sign-in/*': async () => [lastOf(await askForSignInLink(chat))],
    'POST /my/mail': () => ['', { email: 'nobody@example.com' }],
    'GET /my/pass/*': () => [lastOf(pass.url)],
    'POST /my/pass': () => ['', { number: lastOf(pass.url), pin: pass.pin }],
    'POST /my/pass/*': () => [lastOf(pass.url), { pin: pass.pin }],
  };

  const admin = world.callers.find(({ column }) => column === 'admin')!;
  const asStaff = { cookie: admin.member!.cookie, authorization: `Bearer ${admin.key!.key}` };
  const visitors = {
    stranger: createInboxVisitor(stack.publicUrl),
    staff: createInboxVisitor(stack.publicUrl),
    account: await signInFromBot(stack.publicUrl, chat),
    pass: await signInByPass(pass),
  };
  const secrets = await world.secrets();
  for (const [column, visitor] of Object.entries(visitors)) {
    const headers = column === 'staff' ? asStaff : {};
    const token = formsIn((await visitor.open()).text)[0]?.fields.token ?? admin.member!.token;
    for (const [row, cells] of TABLE) {
      const [method, path] = offeredBy(row).split(' ');
      const [parameter = 'x'.repeat(32), fields = {}] = ((await requests[row]?.()) ?? []) as [
        string?,
        object?,
      ];
      const action = parameter.startsWith('?') ? path + parameter : path.replace('*', parameter);
      const { status, text } = await (method === 'GET'
        ? visitor.open(action, { headers })
        : visitor.submit({ action, fields: { token, ...fields } }, {}, headers));
      const outcome = status === 200 && text.includes('Open the bot') ? 'in' : String(status);
      // The language switch leads back to the address that was asked for.
      const leaks = leaksIn(text.replaceAll(action, ''), secrets);
      t.strictSame([outcome, leaks], [cells[column], []], `${row} as ${column}`);
    }
  }
}

const lastOf = (url: string) => url.split('/').at(-1)!;
