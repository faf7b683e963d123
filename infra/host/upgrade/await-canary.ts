import { setTimeout as sleep } from 'node:timers/promises';
import { CANARY_EVERY_MS } from '../../../services/domain/canary/canary.ts';
import { OperatorError } from '../../../services/platform/operator-error.ts';
import { dockerName, MONITORING_PORT } from '../../docker/docker-placement.ts';
import type { Host } from '../host.ts';

const FAILED_WALKS = 2;
const DEADLINE_MS = 6 * CANARY_EVERY_MS;

/** How often each result has come, such as `ok` or `download`. nginx has curl, and a way there. */
async function readWalks({ run }: Host): Promise<Map<string, number>> {
  const url = `http://${dockerName('watchdog')}:${MONITORING_PORT}/metrics`;
  const { stdout } = await run(['docker', 'exec', dockerName('nginx'), 'curl', '-fsm', '10', url]);
  const rows = stdout.matchAll(/^talon_canary_walks_total\{result="(\w+)"\} (\d+)$/gm);
  return new Map(rows.map(([, result, count]) => [result!, Number(count)]));
}

/** Waits until the watchdog has downloaded its own document by a link. Earlier walks do not count. */
export async function awaitCanary(host: Host): Promise<void> {
  host.say('==> Waiting for a test download');
  let before = new Map<string, number>();
  let failedAt: string[] = [];
  for (const giveUpAt = Date.now() + DEADLINE_MS; Date.now() < giveUpAt; await sleep(1_000)) {
    const now = await readWalks(host);
    if (before.size === 0) before = now;
    const results = [...now].flatMap(([result, count]) =>
      Array<string>(Math.max(0, count - (before.get(result) ?? 0))).fill(result),
    );
    if (results.includes('ok')) return;
    failedAt = results;
    if (failedAt.length >= FAILED_WALKS) break;
  }
  throw new OperatorError(
    failedAt.length > 0
      ? `The test download fails at the step "${failedAt.at(-1)}".`
      : 'The watchdog reports no test download.',
  );
}
