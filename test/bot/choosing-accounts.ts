import { sql } from 'slonik';
import type { Test } from 'tap';
import type { Chat } from '../support/chat.ts';
import type { Stack } from '../support/stack.ts';
import { beforeCommit, dataOf, documentIds, press } from './telegram.ts';

/** The member `responsible` gets the notices, which keeps them out of the chat of `admin`. */
export async function choosingAccounts(t: Test, stack: Stack, admin: Chat, responsible: string) {
  const { api } = stack;
  const stored = async (name: string) =>
    (await api.get('/documents')).body.documents.filter((each) => each.name === name);
  const other = (await api.post('/clients', { code: 'not-crew', name: 'Another' })).body;
  await api.post('/clients', { code: 'crew', name: 'Example Crew', responsible: responsible });
  for (let n = 0; n < 10; n++) {
    const { code } = (await api.post('/clients/crew/invitations', { name: `Person ${n}` })).body;
    await stack.chat(7_100 + n).send(`/start ${code}`);
  }
  async function walk(message, ...labels: RegExp[]) {
    for (const label of labels) message = await press(admin, message, label);
    return message;
  }
  async function toCrew(name: string) {
    await admin.sendFile(name, 'x');
    return walk((await admin.send('crew')).messages[0], /^crew /);
  }
  const accounts = async (name: string) => (await stored(name)).map((each) => each.accounts);

  await t.test('all by default', async (t) => {
    const confirmation = await toCrew('all.pdf');
    t.match(confirmation.text, 'For: all 10 accounts');
    t.match((await walk(confirmation, /^Send/)).text, /^✓ Sent[^]*For: all 10 accounts/);
    t.same(await accounts('all.pdf'), [null]);
  });

  await t.test('a repeat makes no document, and a signature follows its file', async (t) => {
    const toOne = [/^Choose/, /Person 1/, /^Done/, /^Send/];
    t.match(
      (await walk(await toCrew('all.pdf'), /^Send/)).text,
      'already has this very file. Nobody',
    );
    t.match((await walk(await toCrew('all.pdf'), ...toOne)).text, /^Not sent: .* for other people/);
    t.same(await accounts('all.pdf'), [null]);
    await walk(await toCrew('signed.p7s'), /^Send/);
    await walk(await toCrew('signed.pdf'), ...toOne);
    t.match(
      (await walk(await toCrew('signed.sig'), /^Send/)).text,
      /signature[^]*Only for:\nPerson 1/,
    );
    for (const name of ['signed.p7s', 'signed.sig']) t.same(await accounts(name), [[7_101]], name);
  });

  await t.test('a button sends only to those whom its message named', async (t) => {
    const toAll = await toCrew('payroll.pdf');
    const toOne = await walk(toAll, /^Choose/, /Person 1/, /^Done/);
    const ticked = await walk(toOne, /^Choose/, /›/, /Person 9/);
    await admin.redeliver(2);
    await admin.tap(ticked.message_id, dataOf(ticked, /Person 8/).replace(/\d+$/, '7001'));
    for (const stale of [toAll, toOne]) {
      t.match((await walk(stale, /^Send/)).text, 'choice of people has changed');
    }
    t.same(await accounts('payroll.pdf'), []);
    const sent = await walk(ticked, /^Done/, /^Send/);
    t.match(sent.text, /^✓ Sent[^]*Only for:\nPerson 1 .*\nPerson 9 .*\n\n/);
    t.same(await accounts('payroll.pdf'), [[7_101, 7_109]]);
    const found = async (id: number) =>
      documentIds(
        (await stack.chat(id).send('payroll')).messages.find(({ text }) =>
          text.startsWith('Search'),
        ),
      );
    t.same([(await found(7_101)).length, (await found(7_102)).length], [1, 0]);
  });

  await t.test('a choice that is left empty never becomes everybody', async (t) => {
    const unticked = await walk(await toCrew('none.pdf'), /^Choose/, /Person 2/, /Person 2/);
    const asked = await walk(await walk(unticked, /Person 3/), /^Done/);
    await api.delete('/clients/crew/accounts/7103');
    const refusal = await walk(asked, /^Send/);
    t.match(refusal.text, /no longer connected.*\nNobody is chosen/);
    t.notMatch(JSON.stringify(await walk(refusal, /^Done/)), 'file:send');
    t.same(await accounts('none.pdf'), []);
    t.match((await walk(refusal, /Everybody/, /^Done/)).text, 'For: all 9 accounts');
  });

  await t.test('an account that is unbound during the fetch stops the sending', async (t) => {
    const asked = await walk(await toCrew('raced.pdf'), /^Choose/, /Person 5/, /Person 6/, /^Done/);
    const answer = await beforeCommit(
      stack,
      () => walk(asked, /^Send/),
      sql.unsafe`
        delete from bindings where account_id = (select id from accounts where telegram_id = 7105)
      `,
    );
    t.match(answer.text, /no longer connected[^]*Only for:\nPerson 6 [^\n]*$/);
    t.same(await accounts('raced.pdf'), []);
  });

  await t.test('another client clears the choice', async (t) => {
    const chosen = await walk(await toCrew('moved.pdf'), /^Choose/, /Person 4/, /^Done/);
    const pick = dataOf(chosen, /^Send/).replace(/send:(\d+).*/, `pick:$1:${other.id}`);
    await walk((await admin.tap(chosen.message_id, pick)).messages[0], /^Send/);
    t.match(await stored('moved.pdf'), [{ client: 'not-crew', accounts: null }]);
  });
}
