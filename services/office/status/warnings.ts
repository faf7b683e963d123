import type { Warning } from '../../domain/status.ts';
import { readingsOf, span, warning, well, type Finding, type Readings } from './finding.ts';
import { readSamples, type Monitors } from './monitors.ts';

/** As in the rule UpdatesStalled. */
const STALLED_UPDATES_SECONDS = 7 * 86_400;
/** The console's first page waits for this. */
const DEADLINE_MS = 1_000;
const [REBOOT_DUE, UPDATED] = ['reboot_due', 'updated'].map(
  (name) => `talon_host_${name}_timestamp_seconds`,
) as [string, string];

const isRebootDue = ({ value }: Readings): boolean => value(REBOOT_DUE) > 0;
const areUpdatesStalled = ({ value, nowSeconds }: Readings): boolean =>
  nowSeconds - value(UPDATED) > STALLED_UPDATES_SECONDS;

/** A backup on the disk that it protects is never simply well, however fresh it is. */
export function withBackupPlace(
  found: Finding,
  { hasRemoteBackups }: Pick<Monitors, 'hasRemoteBackups'>,
): Finding {
  if (hasRemoteBackups) return found;
  const text =
    `${found.text.replace(/(?<!\.)$/, '.')} Backups are kept only on this server, and would be ` +
    'lost with it. Run: ./bootstrap.sh --backup-repository <address>';
  return found.state === 'ok' ? warning(text) : { ...found, text };
}

export function heartbeat({ hasHeartbeat }: Monitors): Finding {
  return hasHeartbeat
    ? well('An outside monitor is set to expect it.')
    : warning(
        'No monitor is set, so nobody is told if this server dies. ' +
          'Run: ./bootstrap.sh --heartbeat-url-file <path>',
      );
}

/** Nothing where the host does not report, as in the demo. */
export function updates(readings: Readings): Finding | undefined {
  const { value, nowSeconds } = readings;
  if (Number.isNaN(value(UPDATED))) return undefined;
  const age = (name: string): string => span(nowSeconds - value(name));
  const told = [
    areUpdatesStalled(readings) &&
      `Security updates have not run for ${age(UPDATED)}. See why with: unattended-upgrade -v`,
    isRebootDue(readings) &&
      `An update has waited ${age(REBOOT_DUE)} for a reboot. At a quiet time, run: reboot`,
  ].filter(Boolean);
  return told.length > 0
    ? warning(told.join('. '))
    : well('Security updates are on, and no reboot is due.');
}

/** The same facts by name, for the console to word. Without Prometheus, those of the settings. */
export async function readWarnings(monitors: Monitors): Promise<Warning[]> {
  const asked = { names: `${REBOOT_DUE}|${UPDATED}`, deadlineMs: DEADLINE_MS };
  const readings = readingsOf(
    await readSamples(monitors, asked).catch(() => []),
    Date.now() / 1_000,
  );
  const holds: Record<Warning, boolean> = {
    'local-backups': !monitors.hasRemoteBackups,
    'no-heartbeat': !monitors.hasHeartbeat,
    'reboot-due': isRebootDue(readings),
    'updates-stalled': areUpdatesStalled(readings),
  };
  return (Object.keys(holds) as Warning[]).filter((name) => holds[name]);
}
