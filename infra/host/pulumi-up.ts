import { glob, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { readIfPresent } from './files.ts';
import type { Host } from './host.ts';
import { pulumi } from './pulumi.ts';
import { MINUTE_MS } from './runner.ts';

const lock = z.object({ pid: z.int() });
const pendingOperation = z.object({
  type: z.string(),
  resource: z.object({
    type: z.string(),
    inputs: z.object({ name: z.unknown() }).partial().optional(),
  }),
});
const checkpoint = z.looseObject({
  deployment: z.looseObject({ pending_operations: z.array(pendingOperation).optional() }).nullish(),
});

/** Volumes are not here: the next `up` adopts them. */
const REMOVERS: Record<string, string[]> = {
  'docker:index/container:Container': ['docker', 'rm', '--force'],
  'docker:index/network:Network': ['docker', 'network', 'rm'],
};

/** A killed `pulumi up` leaves its lock, and perhaps a container that its state does not know. */
export async function clearInterruptedUp(host: Host): Promise<void> {
  const { paths } = host;
  const locks = await Array.fromAsync(glob(join(paths.backend, '.pulumi/locks/**/*.json')));
  for (const file of locks) {
    const { pid } = lock.parse(JSON.parse(await readFile(file, 'utf8')));
    // A killed process keeps its entry, in the state Z, until somebody collects it.
    if (
      /^\d+ \(pulumi\) [^Z]/.test((await readIfPresent(paths.system(`/proc/${pid}/stat`))) ?? '')
    ) {
      throw new OperatorError(`Pulumi is already running, as process ${pid}. Let it finish.`);
    }
  }
  if (locks.length > 0) await pulumi(host, ['cancel', '--yes']);

  const state = checkpoint.parse(JSON.parse(await pulumi(host, ['stack', 'export'])));
  const pending = state.deployment?.pending_operations ?? [];
  if (pending.length === 0) return;
  host.say('==> Clearing up after an interrupted deploy');
  for (const { type, resource } of pending) {
    const [remover, name] = [REMOVERS[resource.type], resource.inputs?.name];
    if (type === 'creating' && remover && typeof name === 'string') {
      await host.run([...remover, name]);
    }
  }
  await pulumi(host, ['refresh', '--yes', '--skip-preview', '--clear-pending-creates']);
}

export async function pulumiUp(host: Host, advice?: string): Promise<void> {
  await clearInterruptedUp(host);
  host.say('==> Deploying');
  await pulumi(host, ['up', '--yes', '--skip-preview'], {
    shown: true,
    timeoutMs: 60 * MINUTE_MS,
    advice,
  });
}
