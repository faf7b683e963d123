import { existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { blobPath } from '../../services/domain/store/disk/file-blobs.ts';
import { freshTalonWith, talonWith } from '../cli/run-talon.ts';
import { contentOf, filesOf, hashOf, messageWith } from '../support/incoming.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { contentsOf } from '../support/zip.ts';

export async function checkForStaff(t: Test, stack: Stack) {
  const { api, publicUrl, apiKey } = stack;
  const talon = talonWith({ TALON_URL: publicUrl, TALON_API_KEY: apiKey });
  async function zipAt(path: string) {
    const answer = await fetch(`${publicUrl}/api/v1${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${apiKey}` },
    });
    return contentsOf(Buffer.from(await answer.arrayBuffer()));
  }

  await t.test('the responsible member is told once, until they have looked', async (t) => {
    const { code, chat } = await stack.boundClient();
    const { staff, code: invitation } = (
      await api.post('/staff/invitations', { name: 'Own', role: 'sender', clients: [] })
    ).body;
    const member = stack.chat(6_200_001);
    await member.send(`/start ${invitation}`);
    await api.post(`/clients/${code}/responsible`, { responsible: staff.id });
    const told = async () =>
      (await member.messages()).filter(({ text }) => text.includes('New files from clients'));
    const dropped = () =>
      stack.database.exists(sql.unsafe`
      select from notices join accounts on accounts.id = account_id
      where kind = 'incoming' and outcome = 'dropped' and telegram_id = ${member.telegramId}
    `);

    await chat.sendFile('secret-name.pdf', '1');
    t.notMatch((await messageWith(member, `\\(${code}\\)`)).text, 'secret-name');
    await chat.sendFile('second.pdf', '2');
    await waitFor(dropped, 'the second notice to be dropped');
    t.equal((await told()).length, 1);
    await api.post('/incoming/done', { ids: (await filesOf(stack, code, 2)).map(({ id }) => id) });
    await chat.sendFile('third.pdf', '3');
    await waitFor(async () => (await told()).length === 2, 'a second message');
    t.match((await api.get(`/incoming?responsible=${staff.id}&state=new`)).body.files, [
      { name: 'third.pdf' },
    ]);
  });

  await t.test(
    'a file is only ever an attachment, and each download is in the journal',
    async (t) => {
      const { code, chat } = await stack.boundClient();
      for (const name of ['page.html', 'PAGE.html'])
        await chat.sendFile(name, `<script>${name}</script>`, 'text/html');
      const files = await filesOf(stack, code, 2);
      const { headers } = await contentOf(stack, files[0].id);
      t.match(Object.fromEntries(headers), {
        'content-type': 'application/octet-stream',
        'content-disposition': /^attachment; filename="?page\.html/,
        'x-content-type-options': 'nosniff',
        'content-security-policy': 'sandbox',
      });
      t.same(await zipAt(`/incoming/archive?client=${code}`), [
        { name: `${code}/page.html`, sha256: files[0].sha256 },
        { name: `${code}/PAGE (2).html`, sha256: files[1].sha256 },
      ]);
      const { events } = (await api.get(`/journal?client=${code}&type=file-downloaded`)).body;
      t.match(
        events,
        [files[0], files[0], files[1]].map(({ id }) => ({ document: id, actor: /^key:/ })),
      );
      t.notMatch(
        await readFile(blobPath(stack.documentsDir, files[0].id), 'latin1'),
        'script',
        'it is encrypted',
      );

      const plan = await api.post('/batch-plans', {
        files: [{ path: `${code}/page.html`, size: files[0].size, sha256: files[0].sha256 }],
      });
      t.match(plan.body.files, [{ verdict: 'send' }], 'it is no earlier version of a document');
    },
  );

  await t.test('an export has the files, and an erasure leaves none', async (t) => {
    const { code, chat } = await stack.boundClient();
    await chat.sendFile('act.pdf', 'act');
    const [{ id }] = await filesOf(stack, code, 1);
    t.match(
      await zipAt(`/clients/${code}/export`).then((all) =>
        all.find(({ name }) => name.startsWith('incoming/')),
      ),
      { sha256: hashOf('act') },
    );
    t.match((await api.get(`/journal?client=${code}&type=file-downloaded`)).body.events, [
      { document: id },
    ]);
    t.equal((await api.post(`/clients/${code}/erasure`, { confirm: code })).status, 200);
    await waitFor(() => !existsSync(blobPath(stack.documentsDir, id)), 'the file to go');
  });

  await t.test(
    'a damaged file holds up no other, and two pulls at once make no copies',
    async (t) => {
      const { code, chat } = await stack.boundClient();
      await chat.sendFile('lost.pdf', 'lost');
      await chat.sendFile('rotten.bin', Buffer.alloc(3_000_000));
      for (const name of 'abcdefgh') await chat.sendFile(name, name);
      const files = await filesOf(stack, code, 10);
      const pathOf = (wanted: string) =>
        blobPath(stack.documentsDir, files.find(({ name }) => name === wanted).id);
      await writeFile(
        pathOf('rotten.bin'),
        (await readFile(pathOf('rotten.bin'))).fill(1, 2_000_000, 2_000_100),
      );
      await rm(pathOf('lost.pdf'));

      const root = await temporaryDir(heldBy(t));
      const fresh = freshTalonWith({ TALON_URL: publicUrl, TALON_API_KEY: apiKey });
      const runs = await Promise.all(
        [1, 2].map(() => fresh('incoming', 'pull', root, '--client', code)),
      );
      for (const { stdout, stderr } of runs) t.match(stdout + stderr, /rotten\.bin.*broke off/);
      t.same((await readdir(join(root, code))).sort(), [...'abcdefgh']);

      await api.delete(`/incoming/${files.find(({ name }) => name === 'rotten.bin').id}`);
      const names = (await zipAt(`/incoming/archive?client=${code}`)).map(({ name }) => name);
      t.same(
        names.sort(),
        [...'abcdefgh', 'lost.pdf.damaged.txt'].map((name) => `${code}/${name}`),
      );
    },
  );

  await t.test(
    "a pull keeps hostile names inside the client's folder, and is safe to repeat",
    async (t) => {
      const code = 'CON';
      await api.post('/clients', { code, name: 'Device' });
      const chat = stack.chat(6_200_002);
      await chat.send(`/start ${(await api.post(`/clients/${code}/invitations`)).body.code}`);
      const names = [
        '../../x',
        '..',
        'CON.txt',
        'a:b.',
        '..\\..\\y',
        'Act.pdf',
        'act.PDF',
        '.talon-pulled',
      ];
      for (const name of names) await chat.sendFile(name, `bytes of ${name}`);
      const files = await filesOf(stack, code, names.length);

      const outer = await temporaryDir(heldBy(t));
      const root = join(outer, 'a', 'b');
      const pull = async () =>
        JSON.parse((await talon('--json', 'incoming', 'pull', root, '--client', code)).stdout);
      const found = async () =>
        (await readdir(outer, { recursive: true, withFileTypes: true }))
          .filter((entry) => entry.isFile() && entry.name !== '.talon-pulled')
          .map((entry) => relative(root, join(entry.parentPath, entry.name)))
          .sort();
      const { saved } = await pull();
      const folder = saved[0].path.split('/')[0];
      t.match(folder, /^_CON~[0-9a-f]{6}$/);
      const expected = [
        '_._.._x',
        '__',
        '_CON.txt',
        'a_b_',
        '_._.._y',
        'Act.pdf',
        'act (2).PDF',
        '_talon-pulled',
      ].map((name) => `${folder}/${name}`);
      t.same(await found(), expected.toSorted());
      for (const [at, path] of expected.entries())
        t.equal(await readFile(join(root, path), 'utf8'), `bytes of ${names[at]}`);

      await writeFile(join(root, expected[0]), 'edited by staff');
      for (const path of expected.slice(1, 3)) await rm(join(root, path));
      await api.post('/incoming/done', { ids: [files[2].id] });
      // As after a run that was killed between a file and its line.
      await appendFile(join(root, '.talon-pulled'), `begun\t${files[3].id}\t${expected[3]}\n`);
      await mkdir(join(root, folder, 'New.pdf'));
      await chat.sendFile('new.pdf', 'new');
      await filesOf(stack, code, names.length + 1);
      t.same((await pull()).saved.map(({ path }) => path).sort(), [
        expected[1],
        `${folder}/new (2).pdf`,
      ]);
      t.equal(await readFile(join(root, expected[0]), 'utf8'), 'edited by staff');
      t.match(await pull(), { saved: { length: 0 }, kept: names.length + 1 });
    },
  );
}
