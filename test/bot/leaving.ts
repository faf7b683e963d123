import type { Test } from 'tap';
import type { Stack } from '../support/stack.ts';
import {
  accountsOf,
  ask,
  buttons,
  dataOf,
  documentIds,
  invite,
  press,
  upload,
} from './telegram.ts';

export async function leaving(t: Test, stack: Stack) {
  const { api, chat } = stack;
  const join = async (user: number, code: string, name?: string) =>
    chat(user).send(`/start ${(await invite(stack, code, name)).code}`);

  await t.test('a person leaves only on a confirmation, and loses the documents', async (t) => {
    const person = chat(401);
    t.match((await ask(person, '/help')).text, '/leave – ');
    t.match((await ask(person, '/leave')).text, 'nothing to leave');
    await join(401, 'quit', 'ООО <b>Ромашка');
    await join(402, 'quit');
    const id = await upload(stack, 'quit', 'act.pdf');
    await person.tap(1, `doc:${id}`);

    t.match((await press(person, await ask(person, '/leave'), /^No/)).text, 'Nothing was changed');
    const question = await ask(person, '/leave');
    t.match(question.text, 'ООО <b>Ромашка');
    t.same(await accountsOf(stack, 'quit'), [401, 402]);
    t.match((await press(person, question, /^Yes/)).text, /disconnected.*Ромашка/);
    t.same((await person.redeliver(2)).statuses, [200, 200]);
    t.same(await accountsOf(stack, 'quit'), [402]);
    t.same(documentIds(await ask(person, '/documents')), []);
    t.match((await api.get(`/documents/${id}/links`)).body.links, [{ state: 'revoked' }]);

    await join(401, 'quit');
    t.match((await press(person, question, /^Yes/)).text, 'connected again');
    t.same(await accountsOf(stack, 'quit'), [401, 402], 'an old button spares a later binding');
  });

  await t.test('of many clients, only the chosen one is left', async (t) => {
    const person = chat(403);
    for (let n = 0; n < 10; n++) await join(403, `served-${n}`, `Firm ${Math.min(n, 8)}`);
    const first = await ask(person, '/leave', { language_code: 'ru' });
    const second = await press(person, first, /›/);
    t.same(
      buttons(second).map(({ text }) => text),
      ['Firm 8 (served-8)', 'Firm 8 (served-9)', '‹ 1/2', 'Отмена'],
    );
    await press(person, await press(person, second, /served-9/), /^Да/);
    t.same([await accountsOf(stack, 'served-8'), await accountsOf(stack, 'served-9')], [[403], []]);
  });

  await t.test("another person's button unbinds nobody and names no client", async (t) => {
    await join(404, 'kept', 'Secret Ltd');
    await join(405, 'own');
    const yes = dataOf(await ask(chat(404), '/leave'), /^Yes/);
    for (const data of [yes, `leave:ask:${yes.split(':')[2]}`, 'leave:yes:x:1', 'leave:page:99']) {
      const { status, messages } = await chat(405).tap(1, data);
      t.equal(status, 200);
      t.notMatch(JSON.stringify(messages), 'Secret');
    }
    t.same([await accountsOf(stack, 'kept'), await accountsOf(stack, 'own')], [[404], [405]]);
  });
}
