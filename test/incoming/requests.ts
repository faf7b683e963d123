import type { Test } from 'tap';
import {
  ask,
  contentOf,
  filesOf,
  inDays,
  messageWith,
  postFiles,
  tapOn,
} from '../support/incoming.ts';
import { boundByMail } from '../support/mail.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { signInFromBot } from '../support/web-inbox.ts';

export async function checkRequests(t: Test, stack: Stack) {
  const { api } = stack;
  const states = async ({ id }) =>
    (await api.get(`/requests/${id}`)).body.items.map(({ state }) => state);
  const boardRow = async (code: string) =>
    (await api.get(`/board/sendings?client=${code}`)).body.sendings[0];

  await t.test('a notice of many requests names or counts each', async (t) => {
    const { code, chat } = await stack.boundClient();
    const clients = [code];
    for (let more = 0; more < 11; more++) {
      clients.push(`many-${more}`);
      await api.post('/clients', { code: clients.at(-1), name: `Many ${more}` });
      await chat.send(`/start ${(await api.post(`/clients/many-${more}/invitations`)).body.code}`);
    }
    await api.post('/requests', { clients, title: 'Many', due: inDays(9), items: ['Acts'] });
    const { text } = await messageWith(chat, 'The office asks you for files');
    t.match([text.match(/Many · /g).length, text], [10, '2 more']);
  });

  await t.test(
    'a client answers in the bot, and staff return one item and accept another',
    async (t) => {
      const { code, chat } = await stack.boundClient();
      const request = await ask(stack, code, ['Bank statement', 'Sales acts', 'Receipts']);
      const [statement, , receipts] = request.items;
      const notice = await messageWith(chat, 'The office asks you for files');
      t.match(await boardRow(code), {
        id: request.id,
        due: request.due,
        documents: 3,
        collected: 0,
        stage: 'asked',
      });

      await tapOn(chat, notice, 'Bank statement');
      await chat.sendFile('statement.pdf', 'December');
      const [file] = await filesOf(stack, code, 1);
      t.equal(file.item, statement.id);
      await tapOn(
        chat,
        (await tapOn(chat, notice, 'Sales acts')).messages[0],
        'Nothing this month',
      );
      await chat.sendFile('taxi.jpg', 'taxi');
      await tapOn(chat, await messageWith(chat, /taxi\.jpg[^]*tap that below/), '→ Receipts');
      t.same(await states(request), ['answered', 'answered', 'answered']);
      t.match(await boardRow(code), { collected: 3, stage: 'answered' });

      await tapOn(chat, await messageWith(chat, /taxi\.jpg/), 'Take back: taxi');
      t.same(
        await states(request),
        ['answered', 'answered', 'asked'],
        'a file that is taken back answers nothing',
      );
      t.equal(
        (await api.post(`/request-items/${receipts.id}/return`, { reason: 'x' })).status,
        409,
      );

      await contentOf(stack, file.id);
      await api.post(`/request-items/${statement.id}/return`, { reason: 'That is December’s.' });
      await tapOn(
        chat,
        await messageWith(chat, /send something again[^]*That is December’s/),
        'Bank statement',
      );
      t.same(await states(request), ['returned', 'answered', 'asked']);
      await chat.sendFile('statement.pdf', 'January');
      await filesOf(stack, code, 2);
      await api.post(`/request-items/${statement.id}/accept`);
      await api.post(`/requests/${request.id}/cancel`);
      t.same(await states(request), ['accepted', 'answered', 'cancelled']);
      t.same(
        (await filesOf(stack, code, 2)).map(({ doneAt }) => doneAt !== null),
        [true, false],
        'only what staff have opened is done',
      );
      t.match(await boardRow(code), { documents: 2, collected: 2 });
    },
  );

  await t.test('a request is no sending and has no documents', async (t) => {
    const { code, chat } = await stack.boundClient();
    const { id, items } = await ask(stack, code, ['One']);
    await messageWith(chat, 'asks you');
    t.same((await api.get(`/sendings?client=${code}`)).body.sendings, []);
    t.same((await api.get(`/board?client=${code}`)).body.documents, []);
    t.same(
      Object.values((await api.get(`/board/progress?client=${code}`)).body.counts).filter(Boolean),
      [],
    );
    t.equal((await api.upload(code, 'a.pdf', 'a', { sending: id })).status, 404);
    t.equal((await api.post(`/sendings/${id}/words`, { title: null })).status, 404);
    t.equal((await api.get(`/requests/${id}`)).body.title, 'January');
    const told = await waitFor(
      async () => (await api.get(`/journal?client=${code}&type=notified`)).body.events[0],
      'the event',
    );
    t.match(told, { document: null, item: items[0].id, request: id, names: { incoming: 'One' } });
  });

  await t.test('a template asks many at once, and a second press asks nobody twice', async (t) => {
    const clients = [(await stack.boundClient()).code, (await stack.boundClient()).code];
    await api.post('/request-templates', { name: 'Monthly', items: ['A', 'B'], note: 'Thank you' });
    const body = { clients, template: 'monthly', due: inDays(3) };
    const answers = await Promise.all([api.post('/requests', body), api.post('/requests', body)]);
    t.same(answers.map(({ body }) => body.asked).sort(), [0, 2]);
    const { round } = answers.find(({ body }) => body.round).body;
    t.match(
      (await api.get(`/requests?round=${round}`)).body.requests,
      Array(2).fill({ title: 'Monthly', note: 'Thank you' }),
    );
    t.same((await api.post(`/request-rounds/${round}/cancel`)).body, { items: 4 });
    for (const [fault, cause] of [
      [{ due: inDays(-2) }, 'due: expected a date from'],
      [{ items: ['A', 'a'] }, 'the same item twice'],
      [{ template: 'Yearly' }, 'No template is named'],
      [{ clients: [...clients, 'nobody'] }, 'nobody'],
    ] as const) {
      t.match((await api.post('/requests', { ...body, ...fault })).body.detail, cause);
    }
  });

  await t.test(
    'the web inbox takes files for an item, and "nothing this month" can be unsaid',
    async (t) => {
      const { code, chat } = await stack.boundClient();
      const request = await ask(stack, code, ['Acts <b>', 'Receipts']);
      const visitor = await signInFromBot(stack.publicUrl, chat);
      const page = await visitor.open();
      t.match(page.text, 'Acts &lt;b&gt;');
      await visitor.submit(page.form('Nothing this month'));
      t.same(await states(request), ['answered', 'asked']);
      await visitor.submit((await visitor.open()).form('I do have something'));
      await postFiles(
        stack,
        visitor,
        [new File(['x'], 'x.pdf')],
        {},
        `/my/send?item=${request.items[1].id}`,
      );
      await filesOf(stack, code, 1);
      t.same(await states(request), ['asked', 'answered']);
    },
  );

  await t.test('an address is asked and reminded by mail', async (t) => {
    const { code, mailbox } = await boundByMail(stack);
    const { id } = await ask(stack, code, ['Bank statement']);
    const mailAbout = (subject: string) =>
      waitFor(
        async () => (await mailbox.all()).find((mail) => mail.subject.includes(subject)),
        subject,
      );
    t.match(
      (await mailAbout('asks you for files')).text,
      /Please answer by[^]*- Bank statement[^]*\/my\/notice/,
    );
    t.equal((await api.post(`/requests/${id}/reminder`)).body.outcome, 'queued');
    await mailAbout('Reminder: the office is waiting');
    await waitFor(async () => (await boardRow(code)).reminders === 1, 'the count');
  });
}
