import assert from 'node:assert/strict';
import { readFile, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import t from 'tap';
import { freshTalonWith } from '../cli/run-talon.ts';
import { startStack } from '../support/stack.ts';

const LIMIT_KB = 64_000;
const stack = await startStack(t);
await stack.api.post('/clients', { code: 'example', name: 'Example' });

const reportPeak = "process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
const talon = freshTalonWith({
  TALON_URL: stack.publicUrl,
  TALON_API_KEY: stack.apiKey,
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(reportPeak)}`,
});

async function send(sizeBytes: number) {
  const path = join(stack.dir, 'scan.tiff');
  await writeFile(path, '');
  await truncate(path, sizeBytes);
  const { stdout, stderr } = await talon('send', 'example', path, '--json');
  assert.equal(JSON.parse(stdout).documents[0].size, sizeBytes);
  const status = await readFile(`/proc/${stack.pids.office}/status`, 'utf8');
  const kilobytes = (field: string) => Number(status.match(`${field}:\\s+(\\d+)`)[1]);
  return { cli: Number(stderr), office: kilobytes('VmRSS'), officePeak: kilobytes('VmHWM') };
}

await t.test('a 1 GB upload adds under 64 MB to the command and to the office', async (t) => {
  const [small, large] = [await send(1_000), await send(1e9)];
  const added = { cli: large.cli - small.cli, office: large.officePeak - small.office };
  for (const [name, kilobytes] of Object.entries(added)) {
    t.ok(kilobytes < LIMIT_KB, `a 1 GB upload adds ${kilobytes} kB to the ${name}`);
  }
});
