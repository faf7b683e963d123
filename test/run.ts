// Runs each test file in a plain Node process, and ends with one line that sums up the assertions.
// tap's own runner would load its hooks into every service that a test starts, and double the time.
import { globSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import pMap from 'p-map';
import { briefFailure, slowestFirst, tally } from './support/runner.ts';
import { CACHE_DIR } from './support/compile-cache.ts';
import { temporaryDir } from './support/lifetime.ts';
import { SHORT_RUN_FLAGS } from './support/node-flags.ts';
import { makeTemplate } from './support/postgres.ts';
import { TEMPLATE_VARIABLE } from './support/template.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    /** Scripts of package.json, which run beside the files. */
    script: { type: 'string', multiple: true, default: [] },
    // Many files spend most of their time waiting for a lease, a restart or an alert.
    jobs: { type: 'string', default: String(Math.min(2 * availableParallelism() + 1, 12)) },
    timeout: { type: 'string', default: '600' },
  },
});

await using held = new AsyncDisposableStack();
const template = await temporaryDir(held);
await makeTemplate(template);

async function run(task: string) {
  const isScript = values.script.includes(task);
  const flags = task.endsWith('.test.ts') ? SHORT_RUN_FLAGS : [];
  const { all, failed, durationMs } = await execa(
    process.execPath,
    isScript ? ['--run', task] : [...flags, task],
    {
      env: {
        TAP_TIMEOUT: values.timeout,
        NODE_COMPILE_CACHE: CACHE_DIR,
        [TEMPLATE_VARIABLE]: template,
      },
      timeout: 2_000 * Number(values.timeout),
      stdin: 'ignore',
      all: true,
      reject: false,
    },
  );
  const { passed, failures } = isScript
    ? { passed: 0, failures: Number(failed) }
    : tally(all, failed);
  if (failures > 0) console.log(all.replace(/^\s*ok .*\n/gm, ''));
  console.log(`${failures > 0 ? 'FAIL' : 'ok  '} ${task} (${Math.round(durationMs / 1_000)} s)`);
  return { task, passed, failures, output: all };
}

const files = globSync(positionals.length > 0 ? positionals : 'test/**/*.test.ts');
const results = await pMap(slowestFirst([...values.script, ...files]), run, {
  concurrency: Number(values.jobs),
});

// Once more at the end, for a log that keeps only its last lines.
for (const { task, output } of results.filter(({ failures }) => failures > 0)) {
  console.log(`\nFAIL ${task}\n${briefFailure(output)}`);
}
const total = (kind: 'passed' | 'failures') => results.reduce((sum, each) => sum + each[kind], 0);
console.log(`\n${total('passed')} passed, ${total('failures')} failed`);
process.exitCode = total('failures') > 0 || total('passed') === 0 ? 1 : 0;
