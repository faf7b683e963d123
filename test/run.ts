// Runs each test file in a plain Node process, and ends with one line that sums up the assertions.
// tap's own runner would load its hooks into every service that a test starts, and double the time.
import { globSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { execa } from 'execa';

const { values } = parseArgs({
  options: {
    include: { type: 'string', default: 'test/**/*.test.ts' },
    // Most files spend half their time waiting for a lease, a restart or an alert.
    jobs: { type: 'string', default: '3' },
    timeout: { type: 'string', default: '300' },
  },
});

const files = globSync(values.include).sort().values();
const totals = { passed: 0, failed: 0 };

async function run(file: string) {
  const { all, failed, durationMs } = await execa(process.execPath, [file], {
    env: { TAP_TIMEOUT: values.timeout },
    timeout: 2_000 * Number(values.timeout),
    stdin: 'ignore',
    all: true,
    reject: false,
  });
  // As in `# { total: 12, pass: 11, fail: 1 }`.
  const summary = all.match(/^# \{ total: .*$/gm)?.at(-1) ?? '';
  const count = (kind: string) => Number(new RegExp(`${kind}: (\\d+)`).exec(summary)?.[1] ?? 0);
  // A file can also fail by crashing, by running out of time, or by asserting nothing.
  const failures = Math.max(count('total') - count('pass'), Number(failed || count('pass') === 0));
  totals.passed += count('pass');
  totals.failed += failures;
  if (failures > 0) console.log(all.replace(/^\s*ok .*\n/gm, ''));
  console.log(`${failures > 0 ? 'FAIL' : 'ok  '} ${file} (${Math.round(durationMs / 1_000)} s)`);
}

await Promise.all(
  Array.from({ length: Number(values.jobs) }, async () => {
    for (const file of files) await run(file);
  }),
);
console.log(`\n${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;
