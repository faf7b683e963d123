import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t, { type Test } from 'tap';
import { collectResult } from '../../../services/domain/media/spool-collection.ts';

/** Three spools, in which the job `job` has these files. */
function spools(t: Test, folders: { bot?: object; first?: object; second?: object }) {
  const spool = (job?: object) => (job ? { job } : {});
  const { bot, first, second } = folders;
  const dir = t.testdir({ bot: spool(bot), first: spool(first), second: spool(second) } as any);
  const workerSpoolDirs = [join(dir, 'first'), join(dir, 'second')];
  return {
    dir,
    collect: () =>
      collectResult({ spoolDir: join(dir, 'bot'), workerSpoolDirs }, { jobId: 'job', maxBytes: 5 }),
    list: async (name: string) => (await readdir(join(dir, name), { recursive: true })).sort(),
    result: () => readFile(join(dir, 'bot/job/result'), 'utf8'),
  };
}

t.test("a result moves to the bot, with its own worker's thumbnail and no other's", async (t) => {
  const { dir, collect, list, result } = spools(t, {
    first: { 'thumbnail.jpg': 'other', 'work-1': { part: 'x' } },
    second: { result: 'abc', 'thumbnail.jpg': 'own', stray: 'x' },
  });
  t.equal(await collect(), 'collected');
  t.same(await list('bot'), ['job', 'job/result', 'job/thumbnail.jpg']);
  t.equal(await result(), 'abc');
  t.equal(await readFile(join(dir, 'bot/job/thumbnail.jpg'), 'utf8'), 'own');
  t.same(await list('second'), ['job', 'job/stray', 'job/thumbnail.jpg']);
});

t.test('of two results for one job, neither is taken', async (t) => {
  const { collect, list } = spools(t, { first: { result: 'abc' }, second: { result: 'xyz' } });
  t.equal(await collect(), 'contested');
  t.same(await list('bot'), []);
});

t.test('a result that the bot has is never replaced', async (t) => {
  const { collect, result } = spools(t, { bot: { result: 'abc' }, first: { result: 'xyz' } });
  t.equal(await collect(), 'collected');
  t.equal(await result(), 'abc');
});

t.test("a link to another worker's result neither counts nor blocks it", async (t) => {
  const link = t.fixture('symlink', '../../second/job/result');
  const { dir, collect, result } = spools(t, { first: { result: link }, second: {} });
  t.equal(await collect(), 'irregular');
  await writeFile(join(dir, 'second/job/result'), 'abc');
  t.equal(await collect(), 'collected');
  t.equal(await result(), 'abc');
});

t.test('two bots that collect at once both find the whole file', async (t) => {
  const { collect, list, result } = spools(t, { first: { result: 'abc' } });
  t.same(await Promise.all([collect(), collect()]), ['collected', 'collected']);
  t.same([await list('bot'), await result()], [['job', 'job/result'], 'abc']);
});

t.test('on a full disk a result is given up, and its files go', async (t) => {
  const { dir, list } = spools(t, { first: { result: 'x'.repeat(100_000) } });
  const module = import.meta.resolve('../../../services/domain/media/spool-collection.ts');
  const script = `
    const { collectResult } = await import('${module}');
    const spools = { spoolDir: 'bot', workerSpoolDirs: ['first'] };
    console.log(await collectResult(spools, { jobId: 'job', maxBytes: 1e6 }), fs.readdirSync('bot'));
  `;
  const onSmallDisk = 'mount -t tmpfs -o size=16k tmpfs bot && exec "$@"';
  const { stdout } = await execa(
    'unshare',
    ['--map-root-user', '--mount', 'sh', '-c', onSmallDisk, 'sh', process.execPath, '-e', script],
    { cwd: dir, env: { NO_COLOR: '1' } },
  );
  t.same([stdout, await list('first')], ['no-room []', []]);
});

for (const [outcome, files] of Object.entries({
  missing: {},
  empty: { result: '' },
  'too-large': { result: 'abcdef' },
})) {
  t.test(`a result that is ${outcome} is not copied`, async (t) => {
    const { collect, list } = spools(t, { first: files });
    t.same([await collect(), await list('bot')], [outcome, []]);
  });
}
