import { sql } from 'slonik';
import type { Test } from 'tap';
import { pruneShowings } from '../../services/domain/invitations/accept-invitation.ts';
import type { Stack } from '../support/stack.ts';
import { accountsOf, ask, controls, documentIds, upload } from './telegram.ts';

const PHONE = '79123456789';

export async function phones(t: Test, stack: Stack) {
  const { api, chat, database } = stack;
  const telegram = controls(stack);
  async function inviteByPhone(code: string, phone = '8 (912) 345-67-89') {
    await api.post('/clients', { code, name: `Secret ${code}` });
    return (await api.post(`/clients/${code}/invitations`, { name: 'Anna', phone })).body;
  }
  const said = ({ messages }) => messages.map(({ text }) => text).join('\n');

  await t.test('the bot asks for the number, and names the client only after it', async (t) => {
    const { code } = await inviteByPhone('phoned');
    const id = await upload(stack, 'phoned', 'payroll.pdf');
    const anna = chat(301);
    t.match((await ask(anna, `/start ${code}`)).text, 'for one phone number');
    t.match((await anna.keyboard()).keyboard, [[{ request_contact: true }]]);
    await anna.send('/documents');
    t.notMatch(JSON.stringify(await anna.messages()), /Secret|phoned|payroll|Anna|9123456789/);
    t.same(await accountsOf(stack, 'phoned'), []);

    const { messages } = await anna.shareContact(PHONE);
    t.match(messages[0].text, /^Welcome.*Secret phoned/);
    t.same(documentIds(messages[1]), [id]);
    t.equal(await anna.keyboard(), null);

    t.same((await anna.redeliver(3)).statuses, [200, 200, 200]);
    t.same(await accountsOf(stack, 'phoned'), [301]);
    const { events } = (await api.get('/journal?client=phoned')).body;
    t.equal(events.filter(({ type, account }) => type === 'bound' && account === 301).length, 1);
    await api.delete('/clients/phoned/accounts/301');
    await anna.redeliver();
    t.same(await accountsOf(stack, 'phoned'), [], 'nor does it undo an unbinding');
  });

  await t.test('knowing the number is not enough, and uses nothing up', async (t) => {
    const { code } = await inviteByPhone('guarded');
    const stranger = chat(302);
    await stranger.send(`/start ${code}`);
    for (const card of [{ userId: 303 }, { userId: null }, { forwarded: true }]) {
      t.match(said(await stranger.shareContact(PHONE, card)), 'somebody else’s contact');
    }
    const viaBot = await telegram.post('/users/302/messages', {
      contact: { phone_number: PHONE, user_id: 302 },
      via_bot: { id: 1, is_bot: true, first_name: 'Cards' },
    });
    t.match(said(viaBot), 'somebody else’s contact');
    t.match((await ask(stranger, '+7 912 345-67-89')).text, 'A typed number');
    t.ok(await stranger.keyboard());
    t.match(said(await stranger.shareContact('79123456780')), 'another phone number');
    t.equal(await stranger.keyboard(), null);
    t.notMatch(JSON.stringify(await stranger.messages()), /Secret|Anna|9123456789/);

    const anna = chat(303);
    t.match(said(await anna.shareContact(PHONE)), 'No invitation is waiting');
    t.same(await accountsOf(stack, 'guarded'), []);
    await anna.send(code, { language_code: 'ru' });
    t.match((await anna.keyboard()).keyboard, [[{ text: 'Поделиться моим номером' }]]);
    await anna.shareContact(`+${PHONE}`);
    t.same(await accountsOf(stack, 'guarded'), [303]);
    t.match((await ask(anna, PHONE)).text, /^Поиск/, 'digits are a search again');
  });

  await t.test('one contact answers every invitation that was opened', async (t) => {
    const invitations = [
      await inviteByPhone('both-1'),
      await inviteByPhone('both-2'),
      await inviteByPhone('neither', '+1 202 555 0143'),
    ];
    for (const { code } of invitations) await chat(304).send(`/start ${code}`);
    const answer = said(await chat(304).shareContact(PHONE));
    t.match(answer, /Secret both-2[^]*Secret both-1[^]*opened last:\n.*another phone/);
    t.notMatch(answer, 'neither');
    const bound = ['both-1', 'both-2', 'neither'].map((code) => accountsOf(stack, code));
    t.same(await Promise.all(bound), [[304], [304], []]);
  });

  await t.test('an invitation cancelled meanwhile binds nobody', async (t) => {
    const { id, code } = await inviteByPhone('dropped');
    for (const user of [305, 306]) await chat(user).send(`/start ${code}`);
    await api.delete(`/invitations/${id}`);
    t.match(said(await chat(305).shareContact(PHONE)), 'cancelled');
    t.match((await ask(chat(306), `/start ${code}`)).text, 'cancelled');
    t.same([await chat(305).keyboard(), await chat(306).keyboard()], [null, null]);
    t.same(await accountsOf(stack, 'dropped'), []);
  });

  await t.test('a member of staff proves a phone in the same way', async (t) => {
    const member = { name: 'Olga', role: 'viewer', phone: `+${PHONE}` };
    await chat(307).send(`/start ${(await api.post('/staff/invitations', member)).body.code}`);
    t.match((await chat(307).shareContact(PHONE)).messages, { length: 1, 0: { text: /as staff/ } });
  });

  await t.test('a day later the invitation has to be opened again', async (t) => {
    await chat(308).send(`/start ${(await inviteByPhone('slow')).code}`);
    await database.query(sql.unsafe`update invitation_showings set at = at - interval '1 day'`);
    t.match(said(await chat(308).shareContact(PHONE)), 'open its link first');
    await pruneShowings(database);
    t.notOk(await database.exists(sql.unsafe`select from invitation_showings`));
  });
}
