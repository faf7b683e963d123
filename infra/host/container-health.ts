import { setTimeout as sleep } from 'node:timers/promises';
import { faultList } from '../../services/platform/operator-error.ts';
import {
  hasEndedWell,
  isHealthy,
  isStarting,
  LIST_CONTAINERS,
  parseContainers,
  type ListedContainer,
} from '../docker/container-runs.ts';
import type { Host } from './host.ts';
import { MINUTE_MS, must } from './runner.ts';

export async function listContainers({ run }: Host): Promise<ListedContainer[]> {
  return parseContainers(await must(run, ['docker', ...LIST_CONTAINERS]));
}

/** After a boot. One that is still starting at the deadline is left for the next step to find. */
export async function awaitStarted(host: Host, deadlineMs = 5 * MINUTE_MS): Promise<void> {
  const giveUpAt = Date.now() + deadlineMs;
  while (Date.now() < giveUpAt && (await listContainers(host)).some(isStarting)) await sleep(1_000);
}

/** Pulumi sees a service become healthy, but not that it fails a moment later. */
export async function awaitHealthy(host: Host, deadlineMs = 2 * MINUTE_MS): Promise<void> {
  for (const giveUpAt = Date.now() + deadlineMs; ; await sleep(1_000)) {
    const unwell = (await listContainers(host)).filter((c) => !isHealthy(c) && !hasEndedWell(c));
    if (unwell.length === 0) return;
    if (Date.now() < giveUpAt) continue;
    throw faultList(
      'Talon is deployed, but not all of it works:',
      unwell.map(({ name, status }) => `${name}: ${status}. See why with: docker logs ${name}`),
    );
  }
}
