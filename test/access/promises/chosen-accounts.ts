import { sql } from 'slonik';
import type { Test } from 'tap';
import type { Scene } from './scene.ts';

export async function chosenAccounts(t: Test, scene: Scene) {
  const { host, client, bind, unbind, send, sendBatch, stranger } = scene;
  async function firm() {
    const { code } = await client();
    const [director, storekeeper] = [await bind(code), await bind(code)];
    return { code, director, storekeeper, accounts: String(director.telegramId) };
  }
  const toldOf = (id: string) =>
    scene.noticesOf(sql.fragment`document_id = ${id} and kind = 'document'`);

  await t.test('the payroll goes to the director, and to nobody after them', async (t) => {
    const { code, director, storekeeper, accounts } = await firm();
    const payroll = await send(code, { accounts });
    t.same(payroll.accounts, [director.telegramId]);
    t.same(await toldOf(payroll.id), [director.telegramId]);
    t.same(
      [await director.tap(payroll.id), await storekeeper.tap(payroll.id)],
      ['issued', 'no-right'],
    );
    const record = await host('getDeliveryRecord', { params: { id: payroll.id } });
    t.has(record.accounts, { length: 1, 0: { account: director.telegramId } });

    await unbind(code, director);
    t.same([await storekeeper.inbox(), await (await bind(code)).inbox()], [[], []]);
    t.has((await host('readBoard', { query: { client: code } })).documents, [
      { obstacle: 'no-account' },
    ]);
  });

  await t.test('a choice that names nobody or a stranger is refused', async (t) => {
    const { code, accounts } = await firm();
    const outsider = await bind((await client()).code);
    for (const id of [outsider.telegramId, stranger().telegramId]) {
      t.same(await send(code, { accounts: `${accounts},${id}` }), { refused: 'unknown-account' });
    }
    for (const accounts of ['', ',', 'director']) {
      t.same(await send(code, { accounts }), { refused: 'invalid-request' });
    }
    t.same((await host('listDocuments', { query: { client: code } })).documents, []);
  });

  await t.test('a correction is for the same accounts, alone or in a batch', async (t) => {
    const { code, director, storekeeper, accounts } = await firm();
    await send(code, { replaces: (await send(code, { accounts })).id });
    await sendBatch(host, 'Corrections', [`${code}/payroll.pdf`]);
    const { documents } = await host('listDocuments', { query: { client: code } });
    t.same(
      documents.map(({ accounts }) => accounts),
      Array(3).fill([director.telegramId]),
    );
    t.same([await director.inbox(), await storekeeper.inbox()], [[documents[0].id], []]);
  });

  await t.test(
    'a file that is recalled, put right and sent again keeps its accounts',
    async (t) => {
      const { code, director, storekeeper, accounts } = await firm();
      await host('recallDocument', { params: { id: (await send(code, { accounts })).id } });
      await sendBatch(host, 'Again', [`${code}/payroll.pdf`]);
      t.same([(await director.inbox()).length, await storekeeper.inbox()], [1, []]);
    },
  );

  await t.test(
    "a batch's file can name its accounts, and is held if one is not bound",
    async (t) => {
      const { code, director, storekeeper } = await firm();
      const { files } = await sendBatch(host, 'Month', [
        { path: `${code}/payroll.pdf`, accounts: [director.telegramId] },
        { path: `${code}/bonus.pdf`, accounts: [director.telegramId, stranger().telegramId] },
        `${code}/stock.pdf`,
      ]);
      t.same(
        files.map(({ reason }) => reason),
        [undefined, 'unknown-account', undefined],
      );
      t.same([(await director.inbox()).length, (await storekeeper.inbox()).length], [2, 1]);
    },
  );

  await t.test(
    'a later choice ends the links of those left out, and tells those let in',
    async (t) => {
      const { code, director, storekeeper } = await firm();
      const { id } = await send(code, { accounts: String(storekeeper.telegramId) });
      const params = { id };
      await storekeeper.tap(id);
      await host('chooseAccounts', { params, body: { accounts: [director.telegramId] } });
      t.has((await host('listLinks', { params })).links, [{ state: 'revoked' }]);
      t.same(await toldOf(id), [director.telegramId, storekeeper.telegramId]);
      const record = await host('getDeliveryRecord', { params });
      t.has(
        record,
        { stage: 'waiting', accounts: { length: 2 } },
        'it has yet to reach the director',
      );
    },
  );
}
