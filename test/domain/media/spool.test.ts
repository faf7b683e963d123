import { execFileSync } from 'node:child_process';
import { appendFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import t from 'tap';
import {
  openSpoolFile,
  removeSpoolFile,
  removeSpoolFolders,
} from '../../../services/domain/media/spool.ts';

const dir = t.testdir({
  good: { result: 'abc' },
  empty: { result: '' },
  large: { result: 'abcdef' },
  nested: { result: {} },
  pipe: {},
  symlinked: { result: t.fixture('symlink', '../good/result') },
  hardLinked: { other: 'abc', result: t.fixture('link', 'other') },
  folderLink: t.fixture('symlink', 'good'),
});
execFileSync('mkfifo', [join(dir, 'pipe/result')]);
const open = (jobId) => openSpoolFile(dir, { jobId, name: 'result', maxBytes: 5 });

t.test('only a plain file of a fit size in a plain folder is opened', async (t) => {
  for (const jobId of ['nested', 'pipe', 'symlinked', 'hardLinked', 'folderLink']) {
    t.equal(await open(jobId), 'irregular', jobId);
  }
  t.same(await Promise.all(['empty', 'large', 'none'].map(open)), [
    'empty',
    'too-large',
    'missing',
  ]);
});

t.test('a file that grows is read only as far as it was measured', async (t) => {
  const file = await open('good');
  if (typeof file === 'string') return t.fail(file);
  await appendFile(join(dir, 'good/result'), 'more');
  t.equal(await text(file.read()), 'abc');
  await file[Symbol.asyncDispose]();
});

t.test('a removal follows no link', async (t) => {
  await t.rejects(removeSpoolFile(dir, 'folderLink', 'result'));
  await removeSpoolFolders([dir], ['folderLink', 'symlinked']);
  t.same(await readdir(join(dir, 'good')), ['result']);
  t.notOk((await readdir(dir)).some((name) => /folderLink|symlinked/.test(name)));
});
