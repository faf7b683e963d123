// Runs tap with the given arguments, and ends with one line that sums up its assertions.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { temporaryDir } from './support/lifetime.ts';

await using held = new AsyncDisposableStack();
const report = join(await temporaryDir(held), 'report.tap');
const { failed } = await execa('tap', [`--output-file=${report}`, ...process.argv.slice(2)], {
  preferLocal: true,
  stdio: 'inherit',
  reject: false,
});

// As in `# { total: 12, pass: 11, fail: 1 }`.
const totals = (await readFile(report, 'utf8')).match(/^# \{ total: .*$/gm)?.at(-1) ?? '';
const count = (kind: string) => Number(new RegExp(`${kind}: (\\d+)`).exec(totals)?.[1] ?? 0);
// A file can fail without failing an assertion, by crashing or by running out of time.
const failures = Math.max(count('fail'), Number(failed));
console.log(`\n${count('pass')} passed, ${failures} failed`);
process.exitCode = failures > 0 || count('pass') === 0 ? 1 : 0;
