import { appendFileSync, chmodSync, linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Test } from 'tap';
import { TALON, talonAtTerminal } from '../../cli/run-talon.ts';
import { writeFolder } from '../../support/folder.ts';
import { filesAt, whereTo, type BatchRig } from './rig.ts';

export async function untidyFolders(t: Test, rig: BatchRig) {
  const { stack } = rig;
  await rig.addClients({ 3001: 'ООО Опал' });
  const write = (name: string, ...paths: string[]) =>
    writeFolder(join(stack.dir, name), filesAt(...paths));

  await t.test('a scan that gains a page every 4 s is held, and the rest go', async (t) => {
    const folder = await write('scanning', '3001/whole.pdf');
    const addPage = () => appendFileSync(join(folder, '3001/scan.pdf'), 'page');
    addPage();
    const scanner = setInterval(addPage, 4_000);
    t.teardown(() => clearInterval(scanner));
    const sent = await rig.json('batch', 'send', folder);
    t.same([whereTo(sent), sent.batch.files], [['being-written', '3001'], 1]);
  });

  await t.test('a file that changes after the plan stays behind', async (t) => {
    const folder = await write('edited', '3001/kept.pdf', '3001/edited.pdf', 'Опал/a.pdf');
    const run = talonAtTerminal(rig.envOf(), ['batch', 'send', folder], ['\r', 'yes\r']);
    let screen = '';
    // Ahead of the listener that types the answer.
    run.stdout.prependListener('data', (chunk) => {
      if (/Now send[^:]*: \S*$/.test((screen += chunk)))
        appendFileSync(join(folder, '3001/edited.pdf'), '!');
    });
    t.match(await run, {
      exitCode: 1,
      stdout: /edited\.pdf: The file changed after the plan.*1 of 2 files/s,
    });
  });

  await t.test('what cannot be opened is named, and the rest go', async (t) => {
    const folder = await write('mixed', '3001/fine.pdf', '3001/locked/a.pdf');
    const inWindows1251 = (after: string) =>
      Buffer.concat(
        [`${folder}/3001/`, [0xc0, 0xea, 0xf2], after].map((part) => Buffer.from(part)),
      );
    mkdirSync(inWindows1251(''));
    writeFileSync(inWindows1251('/a.pdf'), 'inside');
    writeFileSync(inWindows1251('.pdf'), 'beside');
    chmodSync(join(folder, '3001/locked'), 0);
    t.teardown(() => chmodSync(join(folder, '3001/locked'), 0o700));
    // Root reads any folder, unless it gives that power up.
    const asAnybody =
      process.getuid!() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : [];
    const [program, ...args] = [...asAnybody, process.execPath, TALON, 'batch', 'send', folder];
    const { stdout, exitCode } = await execa(program, args, { env: rig.envOf(), reject: false });
    t.match(
      stdout,
      /To send: 1.*Refused: 3.*3001\/locked.*folder cannot be read \(EACCES\).*1 of 1 files/s,
    );
    t.match(stdout, /\\xc0\\xea\\xf2 .*not UTF-8. Rename the folder.*\\xf2\.pdf .*not UTF-8/s);
    t.equal(exitCode, 1);
  });

  await t.test('what a NAS leaves is ignored, and does not count towards the limit', async (t) => {
    const leavings = ['3001/@eaDir/scan.jpg/THUMB.jpg', '#recycle/3001/draft.pdf'];
    t.same(await rig.dryRun(filesAt(...leavings)), ['system-file', 'system-file']);
    const folder = await write('nas', '3001/scan.jpg', ...leavings);
    for (let at = 0; at < 10_000; at++)
      linkSync(join(folder, leavings[0]), join(folder, `3001/._${at}`));
    t.match(await rig.talon('batch', 'send', folder), {
      exitCode: 0,
      stdout: /^To send: 1\n.*\nIgnored: 10002\n/,
    });
    t.match(await rig.talon('batch', 'send', await write('bare', ...leavings)), {
      exitCode: 0,
      stdout: 'Ignored: 2\nNothing to send.',
    });
  });
}
