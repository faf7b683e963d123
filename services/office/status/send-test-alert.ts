import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { askMonitor, readAlerts, type Monitors } from './monitors.ts';

const DEADLINE_MS = 20_000;
const POLL_MS = 200;
/** Alertmanager tries again within a second or two, which carries it over one dropped request. */
const MAX_FAILURES = 3;

export type TestOutcome = 'delivered' | 'refused' | 'silenced' | 'not-sent';

async function readDeliveries({
  alertmanagerUrl,
}: Monitors): Promise<[ok: number, failed: number]> {
  const metrics = await askMonitor(`${alertmanagerUrl}/metrics`);
  const total = (name: string): number =>
    metrics
      .split('\n')
      .filter((line) => line.startsWith(`${name}{`) && line.includes('integration="telegram"'))
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  const failed = total('alertmanager_notification_requests_failed_total');
  return [total('alertmanager_notification_requests_total') - failed, failed];
}

/**
 * Alertmanager reports on no single alert, but it counts its requests to Telegram as they end. All
 * go through one bot to one chat, so any that succeeds from now on proves the route. Rejects if
 * Alertmanager does not answer.
 */
export async function sendTestAlert(monitors: Monitors): Promise<TestOutcome> {
  const [okBefore, failedBefore] = await readDeliveries(monitors);
  const deadline = Date.now() + DEADLINE_MS;
  // Without an id of its own, a second test would be taken for a repeat and held back.
  const labels = { alertname: 'TestAlert', severity: 'test', id: randomUUID() };
  await askMonitor(`${monitors.alertmanagerUrl}/api/v2/alerts`, [
    { labels, endsAt: new Date(deadline) },
  ]);
  const posted = (await readAlerts(monitors)).find((alert) => alert.labels.id === labels.id);
  if (posted?.status.silencedBy.length) return 'silenced';

  for (let sightings = 0; ; await sleep(POLL_MS)) {
    const [ok, failed] = await readDeliveries(monitors);
    // Seen twice, because a failed request is counted as a request a moment before it is as failed.
    sightings = ok > okBefore ? sightings + 1 : 0;
    if (sightings === 2) return 'delivered';
    if (sightings === 0 && failed - failedBefore >= MAX_FAILURES) return 'refused';
    if (Date.now() > deadline) return failed > failedBefore ? 'refused' : 'not-sent';
  }
}
