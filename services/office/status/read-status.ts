import { sql } from 'slonik';
import { HOST } from '../../domain/access/principal.ts';
import { readLastDrill } from '../../domain/backups/backup-runs.ts';
import { readPause, type Pause } from '../../domain/backups/pause.ts';
import { noticeBacklog } from '../../domain/notices/notice-backlog.ts';
import { statusOf, type Status } from '../../domain/status.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { counted } from '../../platform/terminal/readable.ts';
import { logAdvice, readingsOf, span, well, wrong, type Finding } from './finding.ts';
import { backups, certificate, disk, drill, postgres, redis } from './kept-parts.ts';
import { readAlerts, readSamples, type Alert, type Monitors } from './monitors.ts';
import { heartbeat, updates, withBackupPlace } from './warnings.ts';
import { canary, mail, services, webhook } from './watched-parts.ts';

const MAX_ALERTS = 20;

/** How long a notice may wait depends on the policy, which the rule knows. */
function notices(backlog: { owed: number; oldestSeconds: number }, firing: Alert[] = []): Finding {
  if (backlog.owed === 0) return well('The bot owes none.');
  const text = `The bot owes ${backlog.owed}. The oldest has waited ${span(backlog.oldestSeconds)}.`;
  const isStuck = firing.some(({ labels }) => labels.alertname === 'NoticesStuck');
  return isStuck ? wrong(`${text} ${logAdvice('bot')}`) : well(text);
}

function pause(paused: Pause | null): Finding {
  return paused
    ? wrong('No links or notices go out since the restore. When ready, run: talon resume')
    : well('Not paused.');
}

function alerts(all: Alert[] | undefined): Finding[] {
  if (!all) {
    return [
      wrong(`Alertmanager does not answer: on-call hears nothing. ${logAdvice('alertmanager')}`),
    ];
  }
  const firing = all.filter(
    ({ labels, status }) =>
      !['none', 'test', 'witness'].includes(labels.severity ?? '') &&
      status.inhibitedBy.length === 0,
  );
  if (firing.length === 0) return [well('None is firing.')];
  const told = firing.slice(0, MAX_ALERTS).map(({ labels, annotations, status }) => {
    const silenced = status.silencedBy.length > 0 ? ' (silenced)' : '';
    return wrong(`${labels.alertname}${silenced}: ${annotations.summary ?? 'firing.'}`);
  });
  const rest = firing.length - told.length;
  return rest > 0 ? [...told, wrong(`And ${counted(rest, 'other')}.`)] : told;
}

/** Each source is asked apart, so that the rest is still told when one is down. */
export async function readStatus(
  database: Queries,
  monitors: Monitors,
  hasMail = false,
): Promise<Status> {
  const [samples, firing, backlog, paused, hasBackup, lastDrill] = await Promise.all([
    readSamples(monitors).catch(() => undefined),
    readAlerts(monitors).catch(() => undefined),
    noticeBacklog(database),
    readPause(database, HOST),
    database.exists(sql.unsafe`
      select from backup_runs where kind = 'backup' and state = 'succeeded'
    `),
    readLastDrill(database),
  ]);
  const readings = readingsOf(samples ?? [], Date.now() / 1_000);
  const patched = updates(readings);
  const measured: Record<string, Finding> = samples
    ? {
        services: services(readings),
        webhook: webhook(readings),
        canary: canary(readings),
        ...(hasMail && { mail: mail(readings) }),
        postgres: postgres(readings),
        ...(monitors.hasRedis && { redis: redis(readings) }),
        disk: disk(readings),
        certificate: certificate(readings),
        backups: withBackupPlace(backups(readings, hasBackup), monitors),
        drill: drill(readings, lastDrill),
        ...(patched && { updates: patched }),
      }
    : {
        services: wrong(
          'Prometheus does not answer: no alert can fire, and the webhook, canary, ' +
            `${monitors.hasRedis ? 'Redis, ' : ''}disk, certificate and backups are unknown. ${logAdvice('prometheus')}`,
        ),
        postgres: postgres(readings),
      };
  const findings = {
    ...measured,
    heartbeat: heartbeat(monitors),
    notices: notices(backlog, firing),
    pause: pause(paused),
  };
  return statusOf([
    ...Object.entries(findings).map(([name, finding]) => ({ name, ...finding })),
    ...alerts(firing).map((finding) => ({ name: 'alerts', ...finding })),
  ]);
}
