import { stringify } from 'yaml';
import { USERS, type Component } from '../component.ts';
import type { Deployment } from '../deployment.ts';
import { LOOPBACK, type Placement } from '../placement.ts';
import type { Secrets } from '../secrets.ts';
import { LOG_FILTER } from './log-filter.ts';
import { messageTemplate } from './message-template.ts';
import { scaledBy } from './timings.ts';

const HOUR_SECONDS = 3_600;

type AlertSecrets = Pick<Secrets, 'alertBotToken' | 'heartbeatUrl'>;

function config(deployment: Deployment, { alertBotToken, heartbeatUrl }: AlertSecrets): object {
  const seconds = scaledBy(deployment.alertTimeScale);
  const telegram = {
    api_url: deployment.telegramApiRoot,
    bot_token: alertBotToken,
    chat_id: deployment.alertChatId,
    // Plain text: a stranger's host name needs no escaping, and a long message is not swapped.
    parse_mode: '',
    message: messageTemplate(deployment.office.language, new URL(deployment.publicUrl).hostname),
  };
  return {
    route: {
      receiver: 'on-call',
      group_by: ['alertname', 'job'],
      group_wait: seconds(10),
      group_interval: seconds(30),
      repeat_interval: seconds(4 * HOUR_SECONDS),
      routes: [
        {
          matchers: ['alertname="Heartbeat"'],
          receiver: 'heartbeat',
          group_wait: seconds(0),
          repeat_interval: seconds(50),
        },
        { matchers: ['severity="none"'], receiver: 'nobody' },
        {
          matchers: ['severity="test"'],
          receiver: 'test',
          group_by: ['...'],
          group_wait: seconds(0),
        },
        {
          matchers: ['severity="witness"'],
          receiver: 'witness',
          group_by: ['...'],
          group_wait: '0s',
          // Longer than the keeper's alert lasts, so that it is sent once.
          repeat_interval: '24h',
        },
        { matchers: ['severity="warning"'], repeat_interval: seconds(24 * HOUR_SECONDS) },
      ],
    },
    receivers: [
      { name: 'on-call', telegram_configs: [{ ...telegram, send_resolved: true }] },
      { name: 'test', telegram_configs: [{ ...telegram, send_resolved: false }] },
      {
        name: 'witness',
        telegram_configs: [{ ...telegram, send_resolved: false, disable_notifications: true }],
      },
      {
        name: 'heartbeat',
        webhook_configs: heartbeatUrl ? [{ url: heartbeatUrl, send_resolved: false }] : [],
      },
      { name: 'nobody' },
    ],
  };
}

export function describeAlertmanager(
  deployment: Deployment,
  secrets: AlertSecrets,
  placement: Placement,
): Component {
  const port = placement.monitoringPort('alertmanager');
  const configDir = placement.configDir('alertmanager');
  const dataDir = placement.volumeDir('alertmanager');
  return {
    name: 'alertmanager',
    program: 'alertmanager',
    command: [
      ...['sh', `${configDir}/start.sh`, `${dataDir}/log.fifo`],
      `--config.file=${configDir}/alertmanager.yaml`,
      `--storage.path=${dataDir}`,
      `--web.listen-address=${placement.listenHost}:${port}`,
      // No cluster, and so no second port and no wait for peers.
      '--cluster.listen-address=',
    ],
    env: { GOMEMLIMIT: '40MiB', GOGC: '15', GOMAXPROCS: '1' },
    files: {
      'start.sh': LOG_FILTER,
      'alertmanager.yaml': stringify(config(deployment, secrets), { lineWidth: 0 }),
    },
    mounts: [{ volume: 'alertmanager', writable: true }],
    ports: [{ number: port, published: false }],
    networks: ['monitoring', 'outward'],
    memory: { baseMiB: 80, share: 0 },
    user: USERS.nobody,
    sysctls: {},
    after: [],
    readiness: { kind: 'http', url: `http://${LOOPBACK}:${port}/-/ready` },
    stop: { signal: 'SIGTERM', graceMs: 10_000 },
  };
}
