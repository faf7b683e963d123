import { once } from 'node:events';
import { mkdir, readdir, readFile, realpath, utimes, writeFile } from 'node:fs/promises';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { POLICY_SCHEMAS } from '../../infra/stack/policies.ts';
import { mediaPolicy } from '../../services/domain/media/policy.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { createLogger } from '../../services/platform/service/logging.ts';
import { cookieFile } from '../../services/worker/cookies.ts';
import { startJobClock } from '../../services/worker/job-clock.ts';
import { inMemoryTurn, isWaitingForTurn } from '../../services/worker/tools/memory-turn.ts';
import { runJob } from '../../services/worker/run-job.ts';
import { sweepAbandonedRuns } from '../../services/worker/spool.ts';
import { runProgram } from '../../services/worker/tools/run-program.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { waitFor } from '../support/wait.ts';

const held = heldBy(t);
const workDir = await realpath(await temporaryDir(held));
const { signal } = new AbortController();
const context = { signal, workDir, niceness: 0, limits: { maxBytes: 1e5, maxDurationSeconds: 60 } };
const shell = (script) => ['sh', '-c', script];
const hasEnded = (pid) =>
  readFile(`/proc/${pid}/stat`, 'utf8').then(
    (stat) => stat.includes(') Z '),
    () => true,
  );

await t.test('a program runs at low priority, with none of our environment', async (t) => {
  const { stdout } = await runProgram(shell('nice; ionice; env'), { ...context, niceness: 1 });
  const [niceness, io, ...variables] = stdout.trim().split('\n');
  t.equal(Number(niceness), Math.min(19, getPriority() + 1));
  t.equal(io, 'best-effort: prio 7');
  t.same(variables.map((text) => text.split('=')[0]).sort(), [
    'HOME',
    'LANG',
    'PATH',
    'PWD',
    'TMPDIR',
  ]);
});

await t.test('what a program leaves running is ended with it', async (t) => {
  const { stdout } = await runProgram(shell('sleep 600 & echo $!'), context);
  t.ok(await waitFor(() => hasEnded(Number(stdout)), 'the end of its child'));
});

await t.test("a program's output and files are bounded", async (t) => {
  await t.rejects(runProgram(['yes'], context), { reason: 'source-failed' });
  await t.rejects(runProgram(shell('exec yes >file'), context), { reason: 'too-large' });
  const { stderr } = await runProgram(shell('yes | head -c 1000000 >&2; echo end >&2'), context);
  t.ok(stderr.length <= 4_096 && stderr.endsWith('end\n'));
  await t.rejects(runProgram(['no-such-program'], context), { reason: 'fault' });
});

await t.test('a job that takes too long is ended, and leaves nothing', async (t) => {
  const spoolDir = await temporaryDir(held);
  const policy = { ...mediaPolicy.parse(loadPolicies(POLICY_SCHEMAS).media), jobTimeout: 200 };
  const fetch = (job): Promise<any> => runProgram(shell('echo part >file; sleep 600'), job);
  const ytDlp = { path: '', proxyUrl: '' };
  const spools = { spoolDir, otherSpoolDirs: [] };
  const run = { ...context, ...spools, fetchId: 'a', keepFreeBytes: 0, policy, ytDlp, report() {} };
  t.has(await runJob(fetch, { ...run, warn() {}, log: createLogger('test') }), {
    reason: 'timed-out',
  });
  t.same(await readdir(spoolDir), []);
});

await t.test("a job's clock stands while it waits for its turn, for one timeout", async (t) => {
  const [turnDir, workDir] = [await temporaryDir(held), await temporaryDir(held)];
  const rival = execa('flock', [turnDir, 'sh', '-c', 'echo; cat']);
  t.teardown(() => void rival.stdin.end());
  await once(rival.stdout, 'data');
  const step = runProgram(inMemoryTurn(['true'], { turnDir, workDir }), context);
  await waitFor(() => isWaitingForTurn(workDir), 'the step to wait');

  let now = 0;
  const restore = t.capture(performance, 'now', () => now).restore;
  const checkClock = startJobClock(workDir, 60_000);
  now = 119_000;
  await t.resolves(checkClock());
  now = 120_000;
  await t.rejects(checkClock(), { reason: 'timed-out' });
  restore();

  rival.stdin.end();
  t.has(await step, { ok: true });
  t.notOk(await isWaitingForTurn(workDir));
});

await t.test("the sweep takes a dead worker's files, but no result and no live run", async (t) => {
  const spoolDir = await temporaryDir(held);
  for (const dir of ['dead/work-1', 'live/work-1', 'done']) {
    await mkdir(join(spoolDir, dir), { recursive: true });
    await writeFile(join(spoolDir, dir, 'result'), 'x');
    if (dir !== 'live/work-1') await utimes(join(spoolDir, dir), 0, 0);
  }
  await sweepAbandonedRuns(spoolDir);
  t.same((await readdir(spoolDir)).sort(), ['done', 'live']);
});

await t.test('a cookie file as it is really saved gives the same cookies', async (t) => {
  const lines = [
    '#HttpOnly_.example.com\tTRUE\t/\tTRUE\t0\ta\t1',
    'example.com\tFALSE\t/\tFALSE\t0\tb\t',
  ];
  const clean = `# Netscape HTTP Cookie File\n${lines.join('\n')}\n`;
  t.equal(cookieFile.parse(clean), clean);
  t.equal(cookieFile.parse(`\uFEFF# A comment\r\n\r\n${lines.join('\r\n').trim()}`), clean);
  const { error } = cookieFile.safeParse('[{"name":"a","value":"the-secret"}]');
  t.match(error!.message, 'not JSON');
  t.notMatch(error!.message, 'the-secret');
});
