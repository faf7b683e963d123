import { sql } from 'slonik';
import type { Test } from 'tap';
import { call, postJson } from '../support/api.ts';
import { boundByMail, createMailbox, failMail } from '../support/mail.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { createInboxVisitor } from '../support/web-inbox.ts';

export async function checkMailNotices(t: Test, stack: Stack) {
  const { publicUrl, simulatorUrl, api, database } = stack;
  const newVisitor = () => createInboxVisitor(publicUrl);
  const endSessions = () => database.query(sql.unsafe`delete from inbox_sessions`);
  const reaches = (id: string, stage: string) =>
    waitFor(async () => (await api.get(`/documents/${id}/record`)).body.stage === stage, stage);
  const mailFault = async () =>
    /talon_mail_fault{fault="(\w+)"} 1/.exec(await stack.metrics('bot'))?.[1];
  const signInsOwed = (address: string) =>
    database.oneFirst(sql.unsafe`
      select count(*)::int from notices n join accounts a on a.id = n.account_id
      where kind = 'sign-in' and email = ${address}
    `);

  await t.test('a notice opens the inbox in a known browser, once, and nowhere else', async (t) => {
    const { code, mailbox, visitor } = await boundByMail(stack);
    const other = await boundByMail(stack);
    const { id } = (await api.upload(code, 'VAT return.pdf', 'bytes')).body;
    const notice = await mailbox.next();
    t.match(notice, {
      subject: 'New document',
      text: 'VAT return.pdf',
      urls: [`${publicUrl}/my/`],
    });
    t.equal(notice.urls.length, 1);
    await reaches(id, 'notified');
    await endSessions();

    for (const stranger of [newVisitor(), other.visitor]) {
      const page = await stranger.open(notice.url);
      t.match(page, { status: 200, text: 'Mail me a link' });
      t.notMatch(page.text, new RegExp(`VAT return|Mailed Client|${mailbox.address}`));
      t.notOk(await stranger.isSignedIn());
    }
    t.notOk(await visitor.isSignedIn(), 'nor does the browser open anything without a notice');
    t.equal((await visitor.open(notice.url)).location, `${publicUrl}/my`);
    t.match((await visitor.open()).text, 'VAT return.pdf');

    await endSessions();
    await visitor.submit((await visitor.open(notice.url)).form('Mail me a link'));
    t.notOk(await visitor.isSignedIn(), 'the used link only has a sign-in link mailed');
    await visitor.submit((await visitor.open((await mailbox.next()).url)).form('Open'));
    t.match((await visitor.open()).text, 'VAT return.pdf');

    const thief = newVisitor();
    thief.cookies.set('talon-browser', visitor.cookies.get('talon-browser'));
    await visitor.submit((await visitor.open()).form('Sign out'));
    await api.upload(code, 'Payroll.pdf', 'bytes');
    t.equal(
      (await thief.open((await mailbox.next()).url)).status,
      200,
      'signing out forgets the browser',
    );

    const secrets = (await mailbox.all()).map(({ text }) => /\/my\/[\w-]+\/(\w+)/.exec(text)[1]);
    const logs = await stack.logs();
    t.same(
      [...secrets, mailbox.address].filter((secret) => logs.includes(secret)),
      [],
    );
  });

  await t.test('the form tells nobody who is a client, and cannot flood a mailbox', async (t) => {
    const { mailbox } = await boundByMail(stack);
    const form = (await newVisitor().open()).form('Mail me a link');
    const ask = async (email) => {
      const { status, location, text } = await newVisitor().submit(form, { email });
      return { status, location, text };
    };
    t.same(await ask(mailbox.address.toUpperCase()), await ask('nobody@example.com'));
    t.equal((await ask('nobody')).status, 400);
    await mailbox.next();
    await waitFor(async () => {
      await Promise.all([1, 2, 3].map(() => ask(mailbox.address)));
      return (await mailbox.all()).length === 4;
    }, 'three sign-in mails');
    await waitFor(
      () =>
        database.exists(
          sql.unsafe`select where not exists (select from notices where kind = 'sign-in' and settled_at is null)`,
        ),
      'all to be sent',
    );
    await ask(mailbox.address);
    t.equal(await signInsOwed(mailbox.address), 3);
    t.same(await createMailbox(simulatorUrl, 'nobody@example.com').all(), []);
  });

  await t.test(
    'a refused address is an obstacle on the board, until mail gets through',
    async (t) => {
      const { code, mailbox } = await boundByMail(stack);
      const answer = '550 5.1.1 No such user';
      const mend = await failMail(stack, { at: 'recipient', address: mailbox.address, answer });
      const { id } = (await api.upload(code, 'First.pdf', 'bytes')).body;
      await reaches(id, 'blocked');
      t.equal(await mailFault(), undefined, 'on-call hears nothing');
      await mend();
      await api.upload(code, 'Second.pdf', 'bytes');
      t.match((await mailbox.next()).text, 'Second.pdf');
      t.match((await mailbox.next()).text, 'First.pdf', 'what it missed follows');
      t.ok(await reaches(id, 'notified'));
    },
  );

  await t.test('"Remind now" tries a refused address, which is then told once', async (t) => {
    const { code, mailbox } = await boundByMail(stack);
    const answer = '552 5.2.2 Mailbox full';
    const mend = await failMail(stack, { at: 'recipient', address: mailbox.address, answer });
    const { id, sending } = (await api.upload(code, 'Missed.pdf', 'bytes')).body;
    await reaches(id, 'blocked');
    await mend();
    t.same((await api.post(`/sendings/${sending}/reminder`)).body, {
      outcome: 'retried',
      accounts: 1,
    });
    t.match((await mailbox.next()).text, 'Missed.pdf');
    await reaches(id, 'notified');
    t.same(
      await database.anyFirst(
        sql.unsafe`select outcome from notices where document_id = ${id} order by id`,
      ),
      ['blocked', 'sent'],
    );
  });

  await t.test('a mail refused as spam reaches the board, and the others go out', async (t) => {
    const [refused, other] = [await boundByMail(stack), await boundByMail(stack)];
    const { address } = refused.mailbox;
    t.teardown(await failMail(stack, { at: 'message', address, answer: '554 5.7.1 Spam' }));
    const { id } = (await api.upload(refused.code, 'Prize.pdf', 'bytes')).body;
    await waitFor(mailFault, 'the refusal');
    await api.upload(other.code, 'Plain.pdf', 'bytes');
    t.match((await other.mailbox.next()).text, 'Plain.pdf');
    await reaches(id, 'blocked');
    t.equal(await mailFault(), undefined, 'on-call hears no more');
  });

  await t.test(
    'a failing server marks no address, loses nothing and holds up no chat',
    async (t) => {
      const { code, mailbox } = await boundByMail(stack);
      const inChat = await stack.boundClient();
      const mend = await failMail(stack, {
        at: 'recipient',
        answer: '554 5.7.1 Relay access denied',
      });
      const { id } = (await api.upload(code, 'Late.pdf', 'bytes')).body;
      t.equal(await waitFor(mailFault, 'the fault'), 'refused');
      await reaches((await api.upload(inChat.code, 'Prompt.pdf', 'bytes')).body.id, 'notified');
      t.equal((await api.get(`/documents/${id}/record`)).body.stage, 'waiting');
      await mend();
      t.match((await mailbox.next()).text, 'Late.pdf');
      t.ok(await waitFor(async () => !(await mailFault()), 'the fault to clear'));
    },
  );

  await t.test(
    'a sign-in link that was asked for before a long outage is not mailed',
    async (t) => {
      const { mailbox } = await boundByMail(stack);
      const id = await database.oneFirst(sql.unsafe`
      insert into notices (kind, account_id, created_at)
      select 'sign-in', id, now() - interval '1 hour' from accounts where email = ${mailbox.address}
      returning id
    `);
      const outcome = () =>
        database.oneFirst(sql.unsafe`select outcome from notices where id = ${id}`);
      t.equal(await waitFor(outcome, 'the outcome'), 'dropped');
    },
  );

  await t.test('mail goes out while Telegram hangs', async (t) => {
    const { code, mailbox } = await boundByMail(stack);
    const chats = await Promise.all(Array.from({ length: 11 }, () => stack.boundClient()));
    await postJson(`${simulatorUrl}/faults`, { method: 'sendMessage', answer: 'hang' });
    t.teardown(() => call(`${simulatorUrl}/faults`, { method: 'DELETE' }));
    const ids = [];
    for (const { code } of chats) ids.push((await api.upload(code, 'Held.pdf', 'bytes')).body.id);
    await api.upload(code, 'Free.pdf', 'bytes');
    t.match((await mailbox.next()).text, 'Free.pdf');
    t.equal((await api.get(`/documents/${ids[0]}/record`)).body.stage, 'waiting');
  });

  await t.test('erasing a client erases an address that nobody else has invited', async (t) => {
    const [own, shared] = [await boundByMail(stack), await boundByMail(stack)];
    await api.post(`/clients/${own.code}/invitations`, { email: 'unconfirmed@example.com' });
    await api.post(`/clients/${own.code}/invitations`, { email: shared.mailbox.address });
    t.equal((await api.post(`/clients/${own.code}/erasure`, { confirm: own.code })).status, 200);
    const addresses = [own.mailbox.address, 'unconfirmed@example.com', shared.mailbox.address];
    const left = await database.anyFirst(sql.unsafe`
      select email from accounts where email = any(${sql.array(addresses, 'text')})
    `);
    t.same(left, [shared.mailbox.address]);
  });
}
