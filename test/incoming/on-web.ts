import { randomBytes } from 'node:crypto';
import type { Test } from 'tap';
import { ask, contentOf, filesOf, hashOf, postFiles, tusUpload } from '../support/incoming.ts';
import type { Stack } from '../support/stack.ts';
import { signInByPass, signInFromBot } from '../support/web-inbox.ts';

export async function checkOnWeb(t: Test, stack: Stack) {
  const { api, publicUrl } = stack;
  const endpoint = `${publicUrl}/my/uploads`;

  async function signedIn() {
    const { code, chat } = await stack.boundClient();
    const visitor = await signInFromBot(publicUrl, chat);
    const { token, client } = (await visitor.open('/my/send')).form('Send').fields;
    const headers = {
      cookie: [...visitor.cookies].map((pair) => pair.join('=')).join('; '),
      'x-form-token': token,
    };
    const begin = (
      size: number,
      metadata = { client, filename: `${randomBytes(4).toString('hex')}.bin` },
      own = headers,
    ) =>
      fetch(endpoint, {
        method: 'POST',
        headers: {
          ...own,
          'tus-resumable': '1.0.0',
          'upload-length': String(size),
          'upload-metadata': Object.entries(metadata)
            .map(([key, value]) => `${key} ${btoa(value)}`)
            .join(),
        },
      });
    return { code, visitor, client, headers, begin };
  }

  await t.test(
    'a plain form sends several files with a note, and a second press adds none',
    async (t) => {
      const { code, visitor } = await signedIn();
      const [one, other] = [randomBytes(65_536), randomBytes(300_000)];
      const files = [new File([one], 'Выписка <i>.pdf'), new File([other], '../../x\u202e.exe')];
      for (let presses = 0; presses < 2; presses++)
        t.equal((await postFiles(stack, visitor, files, { note: 'For\r\nJanuary' })).status, 303);
      await postFiles(stack, visitor, [new File([randomBytes(400_000)], 'last')]);
      const stored = (await filesOf(stack, code, 3)).slice(0, 2).sort((a, b) => a.size - b.size);
      t.match(stored, [
        { name: 'Выписка <i>.pdf', sha256: hashOf(one), note: 'For\nJanuary' },
        { name: '.._.._x .exe', sha256: hashOf(other) },
      ]);
      t.same((await contentOf(stack, stored[0].id)).bytes, one);
      t.match((await visitor.open('/my/send')).text, 'Выписка &lt;i&gt;.pdf');
      t.notMatch((await visitor.open('/my')).text, 'Выписка', 'the inbox has only documents');

      const colleague = await signInByPass((await api.post(`/clients/${code}/passes`)).body);
      const page = await colleague.open('/my/send');
      t.notMatch(page.text, 'Выписка');
      await colleague.submit({
        action: '/my/send/take-back',
        fields: { token: page.form('Send').fields.token, file: stored[1].id },
      });
      await filesOf(stack, code, 3);
      await visitor.submit((await visitor.open('/my/send')).form('Take back'));
      t.equal((await filesOf(stack, code, 2)).length, 2);
    },
  );

  await t.test('a form names each file that it refuses, and keeps the others', async (t) => {
    const { code, visitor } = await signedIn();
    const answer = await postFiles(stack, visitor, [
      new File([], 'empty.pdf'),
      new File(['x'], 'good.pdf'),
    ]);
    t.match(answer.text, /Sent to the office: 1[^]*empty\.pdf<\/b><br>The file is empty/);
    t.match(await filesOf(stack, code, 1), [{ name: 'good.pdf' }]);
    t.equal(
      (await postFiles(stack, visitor, [new File(['x'], 'x')], { token: 'wrong' })).status,
      403,
    );
  });

  await t.test("an upload is its sender's alone, and only for their own client", async (t) => {
    const [own, other] = [await signedIn(), await signedIn()];
    t.equal((await own.begin(5, { client: other.client, filename: 'x' })).status, 422);
    t.equal(
      (await own.begin(5, undefined, { ...own.headers, 'x-form-token': 'wrong' })).status,
      403,
    );
    t.equal((await own.begin(5, undefined, { ...own.headers, cookie: '' })).status, 403);
    const url = (await own.begin(5)).headers.get('location');
    const head = (headers) =>
      fetch(url, { method: 'HEAD', headers: { ...headers, 'tus-resumable': '1.0.0' } });
    t.same([(await head(own.headers)).status, (await head(other.headers)).status], [200, 404]);

    const foreign = (await ask(stack, other.code, ['Theirs'])).items[0].id;
    await tusUpload(Buffer.from('x'), {
      endpoint,
      headers: own.headers,
      metadata: { client: own.client, filename: 'x', item: foreign },
    });
    t.match(await filesOf(stack, own.code, 1), [{ item: null }]);
  });

  await t.test('limits count unfinished uploads, even those that begin at once', async (t) => {
    const { begin, visitor } = await signedIn();
    const tooLarge = await begin(100_000_001);
    t.same(
      [tooLarge.status, await tooLarge.json()],
      [413, { message: 'The file is larger than 100 MB.' }],
    );
    const statuses = await Promise.all([1, 2, 3].map(async () => (await begin(80_000_000)).status));
    t.same(statuses.sort(), [201, 422, 422]);
    const page = await visitor.open('/my/send');
    t.match(page.text, '0% sent');
    await visitor.submit(page.form('Cancel'));
    t.equal((await begin(80_000_000)).status, 201);
  });
}
