import { join } from 'node:path';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { writeFolder } from '../../support/folder.ts';
import { filesAt, type BatchRig } from './rig.ts';

export async function contents(t: Test, rig: BatchRig) {
  const { stack, talon } = rig;
  const { api, database } = stack;
  await rig.addClients({ 6001: 'Alder', 6002: 'Birch', 6003: 'Cedar', 6004: 'Damson' });
  const listed = async (id: string, caller = api) =>
    (await caller.get(`/batches/${id}/files`)).body.files.map(
      ({ name, state, reason, client }: any) => `${name} ${reason ?? state} ${client}`,
    );

  await t.test('a batch lists its files in the undo window, and after it', async (t) => {
    const id = await rig.upload({
      ...filesAt('6001/a.pdf', '6002/b.pdf', 'stray.pdf'),
      '6002/void.pdf': '',
    });
    await api.post(`/batches/${id}/send`);
    const held = ['stray.pdf no-rule null', '6002/void.pdf empty 6002'];
    t.same(await listed(id), [...held, 'a.pdf waiting 6001', 'b.pdf waiting 6002']);
    t.same(await listed(id, (await rig.limitedKey('6001')).api), ['a.pdf waiting 6001']);
    t.match(
      (await talon('batch', 'show', id)).stdout,
      /To go: 2\s+6001 Alder\s+a\.pdf\s+6002 Birch\s+b\.pdf\nHeld: 2.*stray\.pdf.*is empty.*void\.pdf.*batch undo/s,
    );

    await rig.release(id);
    await api.post(`/documents/${(await rig.documentsOf('6002'))[0].id}/recall`);
    t.same(await listed(id), [...held, 'a.pdf sent 6001', 'b.pdf recalled 6002']);
    t.match(await rig.json('batch', 'show', id), {
      files: 2,
      held: 2,
      contents: { length: 4 },
      taken: { length: 0 },
    });
  });

  await t.test("an erased client's held paths go with it", async (t) => {
    await rig.addClients({ 6009: 'Quince' });
    const id = await rig.upload({
      ...filesAt('6001/c.pdf', 'Quince/deed.pdf'),
      '6009/void.pdf': '',
    });
    await rig.release(id);
    t.equal((await listed(id)).length, 3);
    await api.post('/clients/6009/erasure', { confirm: '6009' });
    t.same(await listed(id), ['c.pdf sent 6001']);
  });

  await t.test('so do other spellings of its name, and the rules that have it', async (t) => {
    await rig.takeRules();
    await rig.addClients({ 6010: 'ООО «Ёж»', 6011: 'Café Müller' });
    await api.post('/matching-rules', {
      patterns: ['Акт с Еж {code}.pdf', 'Акт {code}.pdf'],
      folderNames: [
        { name: 'Hedgehog', client: '6010' },
        { name: 'Cafe Muller', client: null },
        { name: 'Ежедневные', client: null },
      ],
    });
    const held = ['Еж/a.pdf', '2026/Hedgehog/a.pdf', 'Muller.pdf', 'ООО Ежевика/a.pdf'];
    const id = await rig.upload(filesAt('6001/d.pdf', ...held));
    await rig.release(id);
    for (const code of ['6010', '6011'])
      await api.post(`/clients/${code}/erasure`, { confirm: code });
    t.same(await listed(id), ['ООО Ежевика/a.pdf unknown-folder null', 'd.pdf sent 6001']);
    t.same(await rig.takeRules(), ['Акт {code}.pdf', 'Ежедневные: null']);
  });

  await t.test('a plan says what is odd against the last months', async (t) => {
    const many = (code: string, count: number, name: string) =>
      Array.from({ length: count }, (_, at) => `${code}/${name}-${at}.pdf`);
    const regulars = ['6001', '6002', '6003', '6004'];
    await rig.release(
      await rig.upload(
        filesAt(
          ...regulars.flatMap((code) => [...many(code, 3, 'ago30'), ...many(code, 3, 'ago60')]),
        ),
      ),
    );
    await database.query(sql.unsafe`
      update documents set created_at = now() - substr(name, 4, 2)::int * interval '1 day'
      where name like 'ago%'
    `);
    const paths = [...many('6001', 3, 'now'), ...many('6002', 9, 'now'), '6003/now.pdf'];
    const folder = await writeFolder(join(stack.dir, 'odd'), filesAt(...paths));
    const { stdout, exitCode } = await talon('batch', 'send', folder, '--dry-run');
    t.match(
      stdout,
      /last months: 3\n.*Birch gets 9 files, and usually 3.*\n.*Cedar gets only 1 file.*\n.*Damson gets nothing/,
    );
    t.equal(exitCode, 0, 'an oddity stops nothing');
    t.same(
      (await rig.plan(filesAt(...many('6001', 3, 'now')))).oddities,
      [],
      'one client is no month end',
    );
  });
}
