import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Test } from 'tap';
import { talonAtTerminal, talonWith } from '../../cli/run-talon.ts';
import { writeFolder } from '../../support/folder.ts';
import { filesAt, type BatchRig } from './rig.ts';

export async function answering(t: Test, rig: BatchRig) {
  const { stack, talon } = rig;
  const { api } = stack;
  await rig.addClients({
    '007': 'ООО Гранит',
    2002: 'ООО Вектор',
    2003: 'АО Вектор',
    2004: 'ООО Сапфир',
    2005: 'ООО Сапфира',
    2006: 'ООО Топаз',
  });
  const month = (name: string, ...more: string[]) =>
    writeFolder(
      join(stack.dir, name),
      filesAt(
        ...['Вектор', 'Гранит', 'Сапфир', 'Топаз', 'Черновики'].map(
          (each) => `${each}/${name}.pdf`,
        ),
        ...['2002', '2003'].map((code) => `Акт № 5 ${code}.pdf`),
        ...more,
      ),
    );
  const atTerminal = (folder: string, answers: string[], ...flags: string[]) =>
    talonAtTerminal(
      rig.envOf(),
      ['batch', 'send', folder, ...flags],
      answers.map((each) => `${each}\r`),
    );
  const newestBatch = async () => (await api.get('/batches')).body.batches[0].id;

  /** What a batch holds, once it has been undone to make way for the next. */
  async function undone(id: string) {
    const { files } = (await api.get(`/batches/${id}/files`)).body;
    await api.post(`/batches/${id}/undo`);
    return files.map(({ name, client, reason }: any) => `${name} ${reason ?? client}`);
  }

  await t.test('at a terminal, the answers send the files and are saved', async (t) => {
    const folder = await month('a');
    const { stdout, exitCode } = await atTerminal(folder, [
      ...['none', 'except 3', '2007', '2005'],
      ...['#3', '#2', 'Leave out', 'yes', 'yes'],
    ]);
    t.match(
      stdout,
      /These 3 folders look like these 3 clients.*2004 ООО Сапфир +\(not the similar 2005/s,
    );
    t.match(stdout, /Expected yes, no.*Whose is Топаз.*No client has the code "2007".*has no #3/s);
    t.match(
      stdout,
      /Акт № 5 2002\.pdf -> 2002.*an invoice's or a counterparty's.*send 6 files to 5 clients/is,
    );
    t.equal(exitCode, 0);
    const second = /#2 +(200[23])/.exec(stdout)![1];
    t.same(await rig.takeRules(), [
      `Вектор: ${second}`,
      'Гранит: 007',
      'Сапфир: 2004',
      'Топаз: 2005',
      'акт № * {code}.pdf',
    ]);
    t.equal((await undone(await newestBatch())).length, 6);
  });

  await t.test('a dry run, a person who stops and a script change nothing', async (t) => {
    const [folder, before] = [await month('b'), await newestBatch()];
    const [dry, stopped, unasked, piped] = await Promise.all([
      atTerminal(folder, ['yes', 'skip all', ''], '--dry-run'),
      atTerminal(folder, ['yes', '', '', '', '']),
      atTerminal(folder, [], '--no-questions'),
      talon('batch', 'send', folder),
    ]);
    t.match(dry.stdout, /To send: 3.*007 ООО Гранит: 1 file\s+Гранит\/b\.pdf.*A dry run/s);
    t.match(stopped, { exitCode: 1, stdout: /Now send 3 files.*Nothing was changed/s });
    for (const { stdout } of [unasked, piped])
      t.match(stdout, /Held: 7.*--write-answers.*Nothing to send/s);
    t.same([await rig.takeRules(), await newestBatch()], [[], before]);
  });

  await t.test(
    "a folder that is itself a client's takes one choice, which is not saved",
    async (t) => {
      const folder = await writeFolder(
        join(stack.dir, 'ООО Топаз'),
        filesAt('a.pdf', '2002/b.pdf'),
      );
      t.match((await atTerminal(folder, ['#1', 'yes'])).stdout, 'gets every file in it');
      t.same(await undone(await newestBatch()), ['a.pdf 2006', 'b.pdf 2006']);
      t.same(await rig.takeRules(), []);
    },
  );

  await t.test('a pattern for one run is not saved', async (t) => {
    const { batch } = await rig.json(
      'batch',
      'send',
      await month('c'),
      '--pattern',
      'Акт * {code}.pdf',
    );
    t.same((await undone(batch.id)).slice(-2), ['Акт № 5 2002.pdf 2002', 'Акт № 5 2003.pdf 2003']);
    t.same(await rig.takeRules(), []);
  });

  await t.test('the questions are written to a file, and the answers read from it', async (t) => {
    const { code, telegramId } = await stack.boundClient();
    const folder = await month('d', 'pay=roll #1.pdf');
    const path = join(folder, 'answers.txt');
    const send = (...flags: string[]) => talon('batch', 'send', folder, ...flags);
    await send('--write-answers', path);
    const written = await readFile(path, 'utf8');
    t.match(written, /^folder Гранит = 007 .*^folder Вектор = \r$.*^pattern акт .* = \r$/ms);

    const edited = written
      .replace('folder Вектор =', '$& 2003')
      .replace('folder Черновики =', '$& leave out')
      .replace('{code}.pdf =', '$& yes')
      .replace('#1.pdf" =', `$& ${code}`)
      .concat(`accounts "pay=roll #1.pdf" = ${telegramId}`);
    await writeFile(path, edited.replace('= 007', '= 7'));
    const line = written.split('\n').findIndex((each) => each.includes('= 007')) + 1;
    t.match(await send('--answers', path), {
      exitCode: 1,
      stderr: `Line ${line}: No client has the code "7"`,
    });
    await writeFile(path, edited);
    t.match((await send('--write-answers', path)).stderr, /exists/);
    t.match(await send('--answers', path, '--write-answers', path), {
      exitCode: 0,
      stdout: 'To send: 7',
    });
    t.same([await readFile(path, 'utf8'), await rig.takeRules()], [`${edited}\r\n`, []]);

    const { batch, files, saved } = await rig.json('batch', 'send', folder, '--answers', path);
    t.same([files.length, batch.files, saved], [8, 7, { patterns: 1, folderNames: 4 }]);
    t.same(await rig.takeRules(), [
      'Вектор: 2003',
      'Гранит: 007',
      'Сапфир: 2004',
      'Топаз: 2006',
      'акт № * {code}.pdf',
    ]);
    await rig.release(batch.id);
    t.match(await rig.documentsOf(code), [{ name: 'pay=roll #1.pdf', accounts: [telegramId] }]);
  });

  await t.test(
    "a limited key saves its clients' names, and the rest go with the plan",
    async (t) => {
      const { key, api: limited } = await rig.limitedKey('007');
      const folder = await writeFolder(join(stack.dir, 'e'), {
        ...filesAt('Камень/e.pdf', 'Почта/007/f.pdf'),
        'answers.txt': "folder Камень = 007\nfolder Почта = nobody's\npattern */{client}/* = yes",
      });
      t.match(
        await talonWith(rig.envOf(key), folder)('batch', 'send', '.', '--answers', 'answers.txt'),
        {
          exitCode: 0,
          stdout: /To send: 2.*for this run alone.*1 folder name and 0 patterns/s,
        },
      );
      t.match((await limited.get('/matching-rules')).body, {
        patterns: { length: 0 },
        folderNames: { length: 1, 0: { name: 'Камень' } },
      });
    },
  );
}
