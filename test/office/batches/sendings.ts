import { join } from 'node:path';
import type { Test } from 'tap';
import { writeFolder } from '../../support/folder.ts';
import { filesAt, type BatchRig } from './rig.ts';

export async function sendings(t: Test, rig: BatchRig) {
  const { stack, plan, upload, release, talon, json } = rig;
  await rig.addClients({ 6701: 'First', 6702: 'Second', 6703: 'Third' });
  const files = filesAt('6701/a.pdf', '6701/b.pdf', '6702/a.pdf', '6703/a.pdf');
  const manifest = (csv: string, more = {}) => ({
    manifest: { content: Buffer.from(csv).toString('base64'), ...more },
  });
  const wordsOf = ({ sendings }) =>
    sendings.map(({ client, title, note }) => `${client} ${title} / ${note}`).sort();

  await t.test("each client reads its own words or the batch's, and never its name", async (t) => {
    const id = await upload(files, {
      ...manifest(
        'Файл;Код;Примечание для клиента\n6701/a.pdf;6701;"Pay 5; soon\nplease"\n6701/b.pdf;6701;\n',
      ),
      title: 'November',
      note: 'For all',
      sendings: [{ client: '6703', title: null, note: null }],
    });
    await release(id);
    t.same(wordsOf(await json('sending', 'list', '--batch', id)), [
      '6701 November / Pay 5; soon\nplease',
      '6702 November / For all',
      '6703 null / null',
    ]);
  });

  const next = filesAt('6701/c.pdf', '6702/c.pdf');
  await t.test("the office's own remarks are not read unasked", async (t) => {
    const csv = 'File,Code,Note\n6701/c.pdf,6701,pays late\n';
    t.has(await plan(next, manifest(csv)), { sendings: { length: 0 }, unreadColumns: ['Note'] });
    t.same(wordsOf(await plan(next, manifest(csv, { noteColumn: 'note' }))), [
      '6701 null / pays late',
    ]);
    t.match((await plan(next, manifest(csv, { titleColumn: 'Topic' }))).detail, '(Topic)');
  });

  await t.test('a table of codes and words needs no files, and its faults are named', async (t) => {
    const table = (rows: string) => plan(next, manifest(`Code;Title for client\n${rows}`));
    const made = await table('6702;May\n672;June');
    t.same([wordsOf(made), made.unusedWords], [['6702 May / null'], ['672']]);
    t.match(
      (await table(`6701;May\n6701;June\n6702;2026-11-01\n6702;#N/A\n6702;${'x'.repeat(101)}`))
        .detail,
      /Row 3.*another title.*row 2.*Row 4.*date.*Row 5.*error.*Row 6.*longer than 100/,
    );
  });

  await t.test('the files of one command are one sending, which a late one can join', async (t) => {
    const folder = await writeFolder(join(stack.dir, 'press'), { x: 'x', y: 'y', z: 'z' });
    const [x, y, z] = ['x', 'y', 'z'].map((name) => join(folder, name));
    const { documents } = await json('send', '6702', x, y, '--title', 'December');
    const { sending } = documents[0];
    t.match((await talon('send', '6701', z, '--sending', sending)).stderr, 'is for 6702');
    await talon('send', '6702', z, '--sending', sending);
    t.has(await json('sending', 'reword', sending, '--note', 'Thanks'), {
      ...{ title: 'December', note: 'Thanks', state: 'closed', documents: 3 },
    });
  });
}
