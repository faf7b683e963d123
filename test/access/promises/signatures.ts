import { sql } from 'slonik';
import type { Test } from 'tap';
import { addTwoAccountClient } from './corrections.ts';
import type { Scene } from './scene.ts';

const PAIR = ['act.pdf', 'act.pdf.sig'];

export async function signatures(t: Test, scene: Scene) {
  const { host, owner } = scene;

  await t.test("each month's signature is its own file's, in either order", async (t) => {
    const { put, get, recall, standing } = await addTwoAccountClient(scene);
    const [january, januarySig] = [await put('act.pdf', '1'), await put('Act.pdf.SIG', 's1')];
    t.equal(januarySig.signs, january.id);
    const februarySig = await put('act.pdf.sig', 's2');
    t.equal(februarySig.signs, null);
    const february = await put('act.pdf', '2');
    t.same(february.signatures, [{ id: februarySig.id, name: 'act.pdf.sig', recalled: false }]);
    const march = await put('act.pdf', '3');
    const marchSig = await put('act.pdf.sig', 's3', { changed: 'hold' });
    t.equal(marchSig.signs, march.id);
    t.equal((await put('act.p7s', 'late', { signs: february.id })).signs, february.id);
    await recall(february);
    await recall(marchSig);
    t.same(await standing(), [january.id, januarySig.id, march.id]);
    t.has((await get(march)).signatures, [{ recalled: true }]);
  });

  await t.test('a signature is not paired on a guess, but can be by its sender', async (t) => {
    const { put, get, recall } = await addTwoAccountClient(scene);
    await Promise.all([put('act.pdf', 'pdf'), put('act.xml', 'xml')]);
    t.equal((await put('act.sig', 'which')).signs, null);
    const old = await put('bill.pdf.sig', 'old');
    await owner.query(sql.unsafe`
      update documents set created_at = now() - interval '30 days' where id = ${old.id}
    `);
    const bill = await put('bill.pdf', 'bill');
    t.equal((await get(old)).signs, null);
    t.has(await put('bill.pdf.sig', 'old', { signs: bill.id }), { id: old.id, signs: bill.id });
    const foreign = await (await addTwoAccountClient(scene)).put('act.pdf', 'foreign');
    for (const { id } of [foreign, old, await recall(bill)]) {
      t.same(await put('x.sig', 'x', { signs: id }), { refused: 'not-signable' });
    }
  });

  await t.test('a correction withdraws the old signature, and keeps the new', async (t) => {
    for (const isSignatureFirst of [false, true]) {
      const { put, get, standing } = await addTwoAccountClient(scene);
      const wrong = await put('act.pdf', 'wrong');
      await put('act.pdf.sig', 'of wrong');
      const early = isSignatureFirst && (await put('act.pdf.sig', 'of right'));
      const right = await put('act.pdf', 'right', { replaces: wrong.id });
      const signature = early || (await put('act.pdf.sig', 'of right'));
      t.same((await standing()).sort(), [right.id, signature.id].sort());
      t.equal((await get(signature)).signs, right.id);
      const resigned = await put('new.sig', 'again', { replaces: signature.id });
      t.equal(resigned.signs, right.id);
      const container = await put('act.pdf.p7s', 'with the act inside', { replaces: right.id });
      t.same(await standing(), [container.id], 'a file cannot sign what it replaces');
    }
  });

  await t.test("a signature is for its file's accounts, whatever they become", async (t) => {
    const { put, director, clerk, toDirector, toClerk } = await addTwoAccountClient(scene);
    const early = await put('pay.p7s', 'early');
    await clerk.tap(early.id);
    const pay = await put('pay.pdf', 'pay', toDirector);
    const late = await put('pay.pdf.sig', 'late');
    t.same([await clerk.inbox(), (await director.inbox()).length], [[], 3]);
    t.has((await host('listLinks', { params: { id: early.id } })).links, [{ state: 'revoked' }]);
    const refused = { refused: 'signature-accounts' };
    t.same(await put('pay.pdf.2.sig', 'second', toClerk), refused);
    const choose = ({ id }, accounts) =>
      host('chooseAccounts', { params: { id }, body: { accounts } });
    t.same(await choose(late, null), refused);
    await choose(pay, [clerk.telegramId]);
    t.same([(await clerk.inbox()).length, await director.inbox()], [3, []]);
  });

  await t.test('a batch pairs them, and a corrected pair replaces the pair', async (t) => {
    const { waiting, all, standing, put, toDirector, clerk } = await addTwoAccountClient(scene);
    await put('act.pdf', 'first', toDirector);
    for (const edition of ['second', 'third']) await (await waiting(PAIR.toReversed(), edition))();
    const [, , oldSignature, file, signature] = await all();
    t.same(await standing(), [file.id, signature.id]);
    t.has(signature, { signs: file.id, replaces: oldSignature.id });
    t.same(await clerk.inbox(), []);
  });

  await t.test("a batch's signature finds the file that was sent before", async (t) => {
    const { code, waiting, put, get } = await addTwoAccountClient(scene);
    const january = await put('act.pdf', `${code}/act.pdf`);
    const [february, februarySig] = [await put('act.pdf', '2'), await put('act.pdf.sig', 's2')];
    const [bill, early] = [await put('bill.pdf', 'bill'), await put('tax.pdf.sig', 'tax')];
    await (
      await waiting([...PAIR, 'bill.pdf.sig', 'tax.pdf'])
    )();
    for (const file of [january, february, bill]) {
      t.same(
        (await get(file)).signatures.map(({ recalled }) => recalled),
        [false],
        file.name,
      );
    }
    t.equal((await get(februarySig)).supersededBy, null);
    t.ok((await get(early)).signs, "and a batch's file the signature");
  });

  await t.test('at a release they go or stay behind together', async (t) => {
    const { code, waiting, put, recall, all } = await addTwoAccountClient(scene);
    const tax = await put('tax.pdf', `${code}/tax.pdf`);
    const names = ['act', 'bill', 'tax'].flatMap((name) => [`${name}.pdf`, `${name}.pdf.sig`]);
    const release = await waiting([...names, 'bill.p7s']);
    await Promise.all([put('act.pdf', 'other'), put('bill.pdf.sig', 'other'), recall(tax)]);
    t.same((await release()).sort(), [
      'act.pdf overtaken',
      'act.pdf.sig file-held',
      'bill.p7s file-held',
      'bill.pdf signature-held',
      'bill.pdf.sig overtaken',
      'tax.pdf.sig file-held',
    ]);
    t.equal((await all()).length, 3);
  });

  await t.test("a batch's recall takes a later signature, and an erasure takes all", async (t) => {
    const { code, put, standing } = await addTwoAccountClient(scene);
    const { batch } = await scene.sendBatch(host, 'Acts', [`${code}/act.pdf`]);
    await put('act.pdf.sig', 'later');
    await host('recallBatch', { params: { id: batch.id } });
    t.same(await standing(), []);
    t.has(await host('eraseClient', { params: { code }, body: { confirm: code } }), {
      documents: 2,
    });
  });
}
