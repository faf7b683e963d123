import { existsSync } from 'node:fs';
import { appendFile, rename, rm, writeFile } from 'node:fs/promises';
import { readIfPresent } from './files.ts';
import type { Host } from './host.ts';
import { must } from './runner.ts';
import { readMemory } from './system-checks.ts';

const SWAP_FILE = '/var/talon.swap';
/** Below this, `pulumi up` and a build may not fit beside the running stack. */
const SMALL_HOST_MIB = 4096;
const ENOUGH_SWAP_MIB = 1000;

export async function ensureSwap(host: Host): Promise<void> {
  const { run, paths } = host;
  const file = paths.system(SWAP_FILE);
  const { ramMiB, swapMiB } = await readMemory(host);
  if (swapMiB < ENOUGH_SWAP_MIB && ramMiB < SMALL_HOST_MIB) {
    host.say('==> Adding 2 GiB of swap');
    if (!existsSync(file)) {
      const draft = `${file}.new`;
      await writeFile(draft, '', { mode: 0o600 });
      await must(run, ['fallocate', '--length', '2GiB', draft]);
      await must(run, ['mkswap', draft]);
      await rename(draft, file);
    }
    const { ok, stderr } = await run(['swapon', file]);
    if (!ok) {
      await rm(file);
      return host.say(`This host refuses swap (${stderr.trim()}). Going on without it.`);
    }
  }
  if (!existsSync(file)) return;
  const table = (await readIfPresent(paths.system('/etc/fstab'))) ?? '';
  if (table.includes(SWAP_FILE)) return;
  const line = `${/[^\n]$/.test(table) ? '\n' : ''}${SWAP_FILE} none swap sw,nofail 0 0\n`;
  await appendFile(paths.system('/etc/fstab'), line);
}
