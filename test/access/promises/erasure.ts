import { sql } from 'slonik';
import type { Test } from 'tap';
import { recordEvents } from '../../../services/domain/journal/events.ts';
import type { Scene } from './scene.ts';

export async function erasure(t: Test, scene: Scene) {
  const { host, client, bind, unbind, send, sendBatch, fillBatch, pagesOf, owner } = scene;
  const erase = (code: string) =>
    host('eraseClient', { params: { code }, body: { confirm: code } });
  const batchOf = ({ batch }) => host('getBatch', { params: { id: batch.id } });

  await t.test('a short name or code renames no batch that is also another’s', async (t) => {
    const { code } = await client();
    await client('art', 'Art');
    await client('12');
    const plans = [
      await sendBatch(host, 'Quarterly reports', [`${code}/report.pdf`]),
      await sendBatch(host, 'Acts 2026-12', [`${code}/act.pdf`, '12/act.pdf', 'art/act.pdf']),
      await sendBatch(host, 'For Art alone', ['art/letter.pdf']),
    ];
    const answers = [
      { client: code, name: '12', next: '12' },
      { client: '12' },
      { codes: ['a', '12'] },
    ];
    await owner.query(sql.unsafe`
      insert into idempotency_keys (key_hash, answer, expires_at)
      select int8send(place), answer, 'infinity'
      from json_array_elements(${JSON.stringify(answers)}::json) with ordinality as kept (answer, place)
    `);
    const before = await pagesOf(code);
    t.notMatch(JSON.stringify(before.batches), /Acts|Quarterly/, 'the limited get no free text');
    for (const erased of ['art', '12']) await erase(erased);
    t.same(await pagesOf(code), before);
    const names = (await Promise.all(plans.map(batchOf))).map(({ name }) => name);
    t.same(names, ['Quarterly reports', 'Acts 2026-12', '—']);
    t.same(
      await owner.anyFirst(sql.unsafe`select answer from idempotency_keys order by key_hash`),
      [answers[0], null, null],
      'only the kept answers that name it are dropped',
    );
  });

  await t.test('a batch that was whole stays whole', async (t) => {
    const codes = [await client(), await client(), await client()].map(({ code }) => code);
    const released = await sendBatch(
      host,
      'Sent',
      codes.map((code) => `${code}/a.pdf`),
    );
    const open = await fillBatch(
      host,
      'Open',
      codes.map((code) => `${code}/b.pdf`),
    );
    t.has(await batchOf(released), { files: 3, planned: 3 });
    await erase(codes[0]);
    for (const plan of [released, open]) t.has(await batchOf(plan), { files: 2, planned: 2 });
    t.has(await host('sendBatch', { params: { id: open.batch.id } }), { state: 'waiting' });
  });

  await t.test('a record keeps who downloaded, until its own client is erased', async (t) => {
    const [a, b] = [await client(), await client()];
    const bookkeeper = await bind(b.code, await bind(a.code, scene.stranger('Bookkeeper')));
    const { id } = await send(a.code);
    await bookkeeper.tap(id);
    const accountId = await bookkeeper.idOf();
    await recordEvents(owner, [
      { type: 'sent', clientId: a.id, documentId: id, accountId, address: '198.51.100.7' },
    ]);
    await unbind(a.code, bookkeeper);
    const before = await pagesOf(a.code);
    t.match(JSON.stringify(before.records), /Bookkeeper.*198\.51\.100\.7/);

    t.has(await erase(b.code), { accounts: 0 });
    t.same(await pagesOf(a.code), before);
    t.has(await erase(a.code), { accounts: 1 });
    t.same(
      await owner.one(sql.unsafe`select name, telegram_id from accounts where id = ${accountId}`),
      {
        name: null,
        telegramId: null,
      },
    );
  });
}
