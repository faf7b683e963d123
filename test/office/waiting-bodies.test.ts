import { PassThrough, Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import t from 'tap';
import { createAllowance } from '../../services/office/allowance.ts';
import { readPost } from '../../services/office/console/read-post.ts';
import { admitLargeBodies } from '../../services/office/large-bodies.ts';
import { SMALL_BODY_BYTES, wholeBody } from '../../services/office/whole-body.ts';

async function settle() {
  for (let turn = 0; turn < 20; turn++) await nextTurn();
}

await t.test('large bodies are worked on one at a time, and hold up no others', async (t) => {
  const admit = admitLargeBodies();
  const working: string[] = [];
  function post(name: string, sizeBytes: number, { isWhole = true } = {}) {
    const [chunks, res, done] = [
      new PassThrough(),
      new PassThrough(),
      Promise.withResolvers<void>(),
    ];
    chunks.write(Buffer.alloc(sizeBytes));
    if (isWhole) chunks.end();
    const handle = async () => {
      await wholeBody({ chunks, declaredBytes: undefined }, 2 ** 20);
      working.push(name);
      await done.promise;
    };
    void admit({ res } as never, handle);
    return { arrive: () => chunks.end(), hangUp: () => res.destroy(), finish: done.resolve };
  }
  const slow = post('slow', SMALL_BODY_BYTES + 1, { isWhole: false });
  const first = post('first', SMALL_BODY_BYTES + 1);
  await settle();
  slow.arrive();
  post('small', SMALL_BODY_BYTES);
  first.hangUp();
  await settle();
  t.same(working, ['first', 'small']);
  first.finish();
  await settle();
  t.same(working, ['first', 'small', 'slow']);
});

await t.test('a wait for room ends, and then takes nothing', async (t) => {
  const room = createAllowance(10);
  const release = await room.take(6, 1);
  t.equal(await room.take(6, 1), null);
  release();
  t.ok(await room.take(10, 1));
});

await t.test("a form's small files are read no faster than they are stored", async (t) => {
  const FILES = 500;
  let sent = 0;
  function* parts() {
    for (; sent < FILES; sent++) {
      const head = `--b\r\nContent-Disposition: form-data; name="file"; filename="${sent}"`;
      yield Buffer.from(`${head}\r\n\r\n${'x'.repeat(10_000)}\r\n`);
    }
    yield Buffer.from('--b--');
  }
  const headers = { 'content-type': 'multipart/form-data; boundary=b' };
  const req = Object.assign(Readable.from(parts(), { objectMode: false }), { headers });
  const { files } = await readPost({ req, is: () => true } as never, true);
  let [stored, mostAhead] = [0, 0];
  for await (const { body } of files) {
    if ((await wholeBody(body, 10_000)).length === 10_000) stored++;
    await nextTurn();
    mostAhead = Math.max(mostAhead, sent - stored);
  }
  t.equal(stored, FILES);
  t.ok(mostAhead < 50, `${mostAhead} files ahead`);
});
