import type { Test } from 'tap';
import { HELP_WORDING } from '../../services/bot/help/wording.ts';
import { call } from '../support/api.ts';
import { signIn } from '../support/console.ts';
import { boundByMail, createMailbox, invitedByMail } from '../support/mail.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { createInboxVisitor } from '../support/web-inbox.ts';

export async function checkMailInvitations(t: Test, stack: Stack) {
  const { publicUrl, simulatorUrl, api } = stack;
  const newVisitor = () => createInboxVisitor(publicUrl);
  const accountsOf = async (code) => (await api.get(`/clients/${code}/accounts`)).body.accounts;
  const confirm = (url) => newVisitor().submit({ action: url, fields: {} });

  await t.test('a scanner cannot use up a mailed invitation, and one browser can', async (t) => {
    const { code, mailbox, invitation } = await invitedByMail(stack);
    const mail = await mailbox.next();
    t.match(mail, { from: 'Example Accounting <office@example.com>', urls: { length: 1 } });
    t.notMatch(mail.text, invitation.code, 'what staff were shown does not prove the address');
    t.equal((await confirm(`${publicUrl}/my/invitation/${invitation.code}`)).status, 410);
    for (const method of ['GET', 'HEAD']) {
      const { status, headers } = await newVisitor().open(mail.url, { method });
      t.same([status, headers['set-cookie']], [200, undefined]);
    }
    t.same(await accountsOf(code), []);

    const visitors = Array.from({ length: 5 }, newVisitor);
    const forms = await Promise.all(
      visitors.map(async (v) => (await v.open(mail.url)).form('Confirm')),
    );
    const answers = await Promise.all(visitors.map((visitor, i) => visitor.submit(forms[i])));
    t.same(answers.map(({ status }) => status).sort(), [303, 410, 410, 410, 410]);
    const won = answers.findIndex(({ status }) => status === 303);
    t.ok(await visitors[won].isSignedIn());
    t.equal((await newVisitor().submit(forms[won])).status, 303, 'a double tap gets in too');

    const accounts = await accountsOf(code);
    t.match(accounts, { length: 1, 0: { channel: 'email', email: mailbox.address } });
    await stack.chat(8_100).send(`/start ${invitation.code}`);
    t.same(await accountsOf(code), accounts, 'and it is used up in Telegram as well');
  });

  await t.test('a mistyped address shows where staff follow up', async (t) => {
    await api.post('/clients', { code: 'typo', name: 'Example Typo' });
    await api.post('/clients/typo/invitations', { email: 'typo@example.invalid' });
    const member = { name: 'Mistyped', role: 'viewer', email: 'member@example.invalid' };
    const { staff } = (await api.post('/staff/invitations', member)).body;
    await api.upload('typo', 'Act.pdf', 'bytes');
    const admin = await signIn(stack);
    for (const [path, text] of [
      ['', 'invitation’s address refuses mail'],
      ['/staff', 'The address is refused'],
      [`/staff/${staff.id}`, `The address is refused: ${member.email}`],
    ]) {
      t.ok(await waitFor(async () => (await admin.get(path)).body.includes(text), text));
    }
  });

  await t.test('mail is in the language in which the invitation was accepted', async (t) => {
    const { code, mailbox } = await invitedByMail(stack);
    const inRussian = { 'accept-language': 'ru-RU' };
    await newVisitor().submit({ action: (await mailbox.next()).url, fields: {} }, {}, inRussian);
    await api.post('/clients', { code: 'in-english', name: 'Example English' });
    await api.post('/clients/in-english/invitations', { email: mailbox.address });
    await confirm((await mailbox.next()).url);
    await api.upload(code, 'Act.pdf', 'bytes');
    t.equal((await mailbox.next()).subject, 'Новый документ', 'a later one does not change it');
  });

  await t.test('an address is one account however it is typed, and proves no phone', async (t) => {
    const { code, mailbox } = await boundByMail(stack);
    await api.post('/clients', { code: 'second', name: 'Second Client' });
    const email = ` Accounts <${mailbox.address.toUpperCase()}>\u200b`;
    await api.post('/clients/second/invitations', { email, phone: '+79123456789' });
    await confirm((await mailbox.next()).url);
    const [{ account }] = await accountsOf(code);
    t.match(await accountsOf('second'), [{ account, phone: null }]);

    const cyrillic = await api.post('/clients/second/invitations', { email: 'buh@Пример.рф' });
    t.equal(cyrillic.body.email, 'buh@xn--e1afmkfd.xn--p1ai');
    for (const email of ['', 'a@b', 'a@b.ru, c@d.ru', 'a@b.ru\r\nBcc: c@d.ru', 'бух@b.ru']) {
      const { status, body } = await api.post('/clients/second/invitations', { email });
      t.match([status, body.type], [400, /invalid-email/], JSON.stringify(email));
    }
  });

  await t.test('cancelling, renewing and unbinding end the mailed link', async (t) => {
    const { code, mailbox, invitation } = await invitedByMail(stack);
    const first = await mailbox.next();
    const renewed = await api.post(`/invitations/${invitation.id}/renewal`);
    const second = await mailbox.next();
    t.equal((await confirm(first.url)).status, 410);
    await api.delete(`/invitations/${renewed.body.id}`);
    t.equal((await confirm(second.url)).status, 410);

    const again = { email: mailbox.address, phone: '+79123456780' };
    await api.post(`/clients/${code}/invitations`, again);
    await api.post(`/clients/${code}/invitations`, again);
    const [used, spare] = [await mailbox.next(), await mailbox.next()];
    await confirm(used.url);
    const [{ account }] = await accountsOf(code);
    t.equal((await api.delete(`/clients/${code}/accounts/${account}`)).status, 204);
    t.equal((await confirm(spare.url)).status, 410);
    t.same(await accountsOf(code), []);
  });

  await t.test(
    "an unbinding ends the person's mailed invitations, not a colleague's",
    async (t) => {
      for (const telegramId of [undefined, 8_102]) {
        const { code, mailbox, invitation } = await invitedByMail(stack);
        const { url } = await mailbox.next();
        await (telegramId
          ? stack.chat(telegramId).send(`/start ${invitation.code}`)
          : confirm(url));
        const invite = async (to) => (await api.post(`/clients/${code}/invitations`, to)).body;
        const colleague = createMailbox(simulatorUrl, `colleague-${mailbox.address}`);
        const kept = await invite({ email: colleague.address });
        await invite({ email: mailbox.address });
        await invite({ email: mailbox.address, phone: '+79123456781' });
        await invite({});

        const [{ account }] = await accountsOf(code);
        await api.delete(`/clients/${code}/accounts/${account}`);
        const { invitations } = (await api.get(`/clients/${code}/invitations`)).body;
        t.same(
          invitations.map(({ id }) => id),
          [kept.id],
        );
        if (telegramId) await stack.chat(telegramId).send(`/start ${kept.code}`);
        t.equal((await confirm((await colleague.next()).url)).status, 303);
        t.match(await accountsOf(code), { length: 1, 0: { email: colleague.address } });
      }
    },
  );

  await t.test('staff see that an invited address does not exist', async (t) => {
    const { code } = await invitedByMail(stack, 'mistyped.invalid');
    const isRefused = async () =>
      (await api.get(`/clients/${code}/invitations`)).body.invitations[0].emailRefused;
    t.ok(await waitFor(isRefused, 'the refusal'));
    const told = async () =>
      (await api.get(`/journal?client=${code}&type=invitation-unmailed`)).body.events[0];
    t.ok(await waitFor(told, 'its event'));
  });

  await t.test('a mailed link that is pasted to the bot goes no further', async (t) => {
    const { mailbox } = await invitedByMail(stack);
    const { url } = await mailbox.next();
    for (const text of [url, url.replace('invitation', 'notice')]) {
      await stack.chat(8_101).send(text);
      const { body } = await call(`${simulatorUrl}/users/8101/messages`);
      t.equal(body.at(-1).text, HELP_WORDING.en.pastedLink);
    }
  });

  await t.test('a client who has only a pass is still among those to invite', async (t) => {
    const [waiting, bound] = [await invitedByMail(stack), await boundByMail(stack)];
    await api.post(`/clients/${waiting.code}/passes`);
    const codes = (await api.post('/invitations')).body.invitations.map(({ client }) => client);
    t.same([codes.includes(waiting.code), codes.includes(bound.code)], [true, false]);
  });

  await t.test("a client's export has an address that has not confirmed yet", async (t) => {
    const { code, mailbox } = await invitedByMail(stack);
    const answer = await fetch(`${publicUrl}/api/v1/clients/${code}/export`, {
      method: 'POST',
      headers: { authorization: `Bearer ${stack.apiKey}` },
    });
    t.ok((await answer.text()).includes(mailbox.address));
  });

  await t.test("a client's name stays text in a mail", async (t) => {
    const name = '<a href="https://example.org">x</a> & Co';
    await api.post('/clients', { code: 'marked-up', name });
    await api.post('/clients/marked-up/invitations', { email: 'marked@example.com' });
    const { text, html } = await createMailbox(simulatorUrl, 'marked@example.com').next();
    t.match(text, name);
    t.equal(html.match(/<a /g).length, 1);
  });
}
