import { sql } from 'slonik';
import type { Test } from 'tap';
import { releaseBatches } from '../../../services/domain/batches/release-batches.ts';
import { applyRetention } from '../../../services/domain/documents/retention.ts';
import { fileOf } from '../office.ts';
import type { Scene } from './scene.ts';

/** A client with two accounts, and short ways to send it files. */
export async function addTwoAccountClient(scene: Scene) {
  const { host, database } = scene;
  const { code } = await scene.client();
  const [director, clerk] = [await scene.bind(code), await scene.bind(code)];
  const all = async () =>
    (await host('listDocuments', { query: { client: code } })).documents.toReversed();
  return {
    code,
    director,
    clerk,
    toDirector: { accounts: String(director.telegramId) },
    toClerk: { accounts: String(clerk.telegramId) },
    all,
    put: (name: string, text: string, query = {}) =>
      host('addDocument', { params: { code }, query: { name, ...query }, file: fileOf(text) }),
    get: ({ id }) => host('getDocument', { params: { id } }),
    recall: ({ id }) => host('recallDocument', { params: { id } }),
    standing: async () => (await all()).filter((d) => !d.recalledAt).map(({ id }) => id),
    /** Leaves a batch in its undo window, and returns what ends that. */
    async waiting(names: string[], edition = '') {
      const paths = names.map((name) => `${code}/${name}`);
      const params = { id: (await scene.fillBatch(host, 'Acts', paths, edition)).batch.id };
      await host('sendBatch', { params });
      return async () => {
        await releaseBatches(database, new AbortController().signal);
        return scene.owner.anyFirst(sql.unsafe`
          select path || ' ' || reason from batch_held where batch_id = ${params.id} order by path
        `);
      };
    },
  };
}

export async function corrections(t: Test, scene: Scene) {
  const { owner } = scene;
  const noticeCount = ({ id }) =>
    owner.oneFirst(sql.unsafe`select count(*) from notices where document_id = ${id}`);

  await t.test(
    'the same name and bytes make one document and one file, also at once',
    async (t) => {
      const { put, all } = await addTwoAccountClient(scene);
      const filesBefore = await scene.countFiles();
      const answers = await Promise.all([1, 2, 3, 4, 5, 6].map(() => put('act.pdf', 'one')));
      const [document, ...others] = await all();
      t.same(others, []);
      t.same(new Set(answers.map(({ id }) => id)), new Set([document.id]));
      t.equal(answers.filter(({ repeated }) => !repeated).length, 1);
      t.equal(await noticeCount(document), 2, 'one for each account');
      t.equal(await scene.countFiles(), filesBefore + 1);
      t.has(await put('other.pdf', 'one'), { repeated: false });
      t.has(await (await addTwoAccountClient(scene)).put('act.pdf', 'one'), { repeated: false });
    },
  );

  await t.test('other bytes go beside their namesake, or are held when asked', async (t) => {
    const { put, standing } = await addTwoAccountClient(scene);
    const first = await put('act.pdf', 'one');
    const filesBefore = await scene.countFiles();
    t.same(await put('act.pdf', 'two', { changed: 'hold' }), { refused: 'name-taken' });
    t.equal(await scene.countFiles(), filesBefore);
    t.has(await put('act.pdf', 'one', { changed: 'hold' }), { id: first.id, repeated: true });
    const second = await put('act.pdf', 'two');
    t.has(second, { repeated: false, namesake: first.id });
    const mended = await put('act.pdf', 'two', { replaces: first.id });
    t.has(mended, { id: second.id, repeated: true, replaces: first.id });
    t.same(await standing(), [second.id]);
  });

  await t.test('a correction can be repeated, and cannot replace itself', async (t) => {
    const { put, standing, recall, get, toDirector, director } = await addTwoAccountClient(scene);
    const wrong = await put('act.pdf', 'wrong', toDirector);
    const replaces = wrong.id;
    t.has(await put('act.pdf', 'wrong', { replaces }), { id: wrong.id, recalledAt: null });
    const right = await put('act 2.pdf', 'right', { replaces });
    const again = await put('act 2.pdf', 'right', { replaces });
    t.has(again, { id: right.id, repeated: true, replaces, accounts: [director.telegramId] });
    t.same(await put('act 2.pdf', 'third', { replaces }), { refused: 'not-replaceable' });
    t.same(await standing(), [right.id]);
    t.has(await recall(right), { replaces });
    t.same(await put('act 2.pdf', 'right', { replaces }), { refused: 'not-replaceable' });
    t.has(await get(wrong), { supersededBy: right.id });
    t.same(await standing(), []);
  });

  await t.test('a repeat for other accounts is refused, and changes nothing', async (t) => {
    const { put, clerk, toDirector, toClerk } = await addTwoAccountClient(scene);
    const [pay, open] = [await put('pay.pdf', 'pay', toDirector), await put('open.pdf', 'open')];
    const refused = { refused: 'other-accounts' };
    t.same(await put('pay.pdf', 'pay'), refused);
    t.same(await put('pay.pdf', 'pay', toClerk), refused);
    t.same(await put('open.pdf', 'open', toDirector), refused);
    t.same(await put('open.pdf', 'open', { replaces: pay.id }), refused);
    t.has(await put('pay.pdf', 'pay', toDirector), { id: pay.id, recalledAt: null });
    t.same(await clerk.inbox(), [open.id]);
  });

  await t.test('a copy that was recalled, or whose file was deleted, is sent anew', async (t) => {
    const { put, recall } = await addTwoAccountClient(scene);
    await recall(await put('act.pdf', 'one'));
    const second = await put('act.pdf', 'one');
    t.has(second, { repeated: false, recalledAt: null });
    await owner.query(
      sql.unsafe`update documents set created_at = '2000-01-01' where id = ${second.id}`,
    );
    await applyRetention(scene.database, 365 * 86_400_000, new AbortController().signal);
    t.has(await put('act.pdf', 'one'), { repeated: false, deletedAt: null });
  });

  await t.test('a copy in a waiting batch does not become a second document', async (t) => {
    const { code, put, waiting, standing } = await addTwoAccountClient(scene);
    const release = await waiting(['act.pdf']);
    const { id } = await put('act.pdf', `${code}/act.pdf`);
    t.same(await release(), ['act.pdf overtaken']);
    t.same(await standing(), [id]);
    for (let round = 0; round < 5; round++) {
      const name = `${round}.pdf`;
      await Promise.all([(await waiting([name]))(), put(name, `${code}/${name}`)]);
    }
    t.equal((await standing()).length, 6, 'nor when the two meet');
  });
}
