import { appendFile, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import t from 'tap';
import {
  formatLine,
  parseAnswers,
  readAnswersFile,
} from '../../services/cli/batch/answer-lines.ts';
import { loadClients } from '../../services/cli/batch/answers.ts';
import { readAnswers } from '../../services/cli/batch/read-answers.ts';
import { watchFiles } from '../../services/cli/batch/watch-files.ts';
import { writeFolder } from '../support/folder.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';

const dir = await temporaryDir(heldBy(t));
const findClient = await loadClients({
  pages: () => [['007', '7', 'no'].map((code) => ({ code }))],
} as any);
const paths = ['Зайка/act.pdf'.normalize('NFD'), 'May/Зайка/pay.pdf', 'scan.pdf'];
const read = (text: string) =>
  readAnswers(parseAnswers('a.txt', text), { folder: 'Out', paths, findClient });

await t.test('answers are read as people type them', async (t) => {
  const text = [
    'Folder\tЗАЙКА/=007\t# a remark with = in it',
    '  folder May = Nobody’s',
    'folder Зайка = 007',
    'folder Out =    # still open',
    'pattern Акт #* {код}.pdf = YES',
    'pattern {code} * = no',
    'path Зайка\\act.pdf = 7',
    'path ./scan.pdf = NO',
    'path . = Leave  out',
    'accounts May = 5550123, 5550124',
  ];
  for (const end of ['\n', '\r\n', '\r']) {
    t.strictSame(read(text.join(end)), {
      patterns: ['Акт #* {code}.pdf'],
      folderNames: [
        { name: 'ЗАЙКА', client: '007' },
        { name: 'May', client: null },
      ],
      choices: [
        { path: paths[0], client: '7' },
        { path: 'scan.pdf', client: 'no' },
        { path: '', client: null },
      ],
      accounts: new Map([['May/', [5550123, 5550124]]]),
    });
  }
});

await t.test('a slip is refused with its line', async (t) => {
  const slips = {
    'fodler Зайка = 007': 'Expected folder, pattern',
    'folder Зайка 007': 'Expected: folder <which> = <answer>',
    'folder Зайка = #1': "Expected the client's code",
    'folder Зайка = 07': 'No client has the code "07"',
    'folder Зайко = 007': 'The batch has no folder',
    'folder May = 007': 'Line 1 gives this another answer',
    'path May/ = 007': 'Line 1 gives this another answer',
    'path scan.pfd = leave out': 'The batch has no file or folder',
    "path scan.pdf = nobody's": "Expected a client's code",
    'pattern *{code}* = yes': 'The pattern would take any number',
    'pattern {code} * = maybe': 'Expected yes or no',
    'accounts scan.pdf = @anna': "Expected accounts' numbers",
    'accounts scan.pdf =': 'Name the accounts',
  };
  for (const [line, why] of Object.entries(slips)) {
    t.throws(
      () => read(`folder May = leave out\n\n${line}`),
      { message: `a.txt: Line 3: ${why}` },
      line,
    );
  }
  await writeFolder(dir, { 'wide.txt': Buffer.from('\ufeffpath . = 007', 'utf16le') });
  await t.rejects(readAnswersFile(join(dir, 'wide.txt')), { message: 'is not UTF-8' });
  await writeFolder(dir, { 'empty.txt': '' });
  await t.rejects(readAnswersFile(join(dir, 'empty.txt')), { message: 'is empty' });
});

await t.test('no name of a file or a client can change the line that asks about it', async (t) => {
  const text = fc.string({
    minLength: 1,
    unit: fc.constantFrom(...'aя "\\=#1\n\r\u2028\u202e\u00a0'),
  });
  const property = fc.property(
    text,
    text,
    fc.constantFrom('', '007'),
    (subject, remark, answer) => {
      const written = formatLine({ kind: 'path', subject, answer }, remark);
      const [line, ...more] = parseAnswers('a.txt', written).lines;
      return line.subject === subject && line.answer === answer && more.length === 0;
    },
  );
  t.doesNotThrow(() => fc.assert(property, { numRuns: 2_000 }));
});

await t.test('a file is watched unless its date proves it finished', async (t) => {
  const cases = [
    { name: 'old', ageMs: 11_000, isOnShare: false, isCaught: false },
    { name: 'recent', ageMs: 1_000, isOnShare: false, isCaught: true },
    { name: 'clock ahead', ageMs: -3_600_000, isOnShare: false, isCaught: true },
    { name: 'clock behind', ageMs: 3_600_000, isOnShare: true, isCaught: true },
  ];
  for (const { name, ageMs, isOnShare, isCaught } of cases) {
    const date = new Date(Date.now() - ageMs);
    await utimes(join(await writeFolder(dir, { [name]: 'page' }), name), date, date);
    const watch = await watchFiles(dir, [name], { isOnShare });
    let longestMs = 0;
    await watch.settle((_, allMs) => {
      longestMs = allMs;
      void appendFile(join(dir, name), 'page');
    });
    t.same([await watch.hasChanged(name), longestMs <= 10_000], [isCaught, true], name);
  }
});
