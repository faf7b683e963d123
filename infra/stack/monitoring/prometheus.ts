import { stringify } from 'yaml';
import { noticesPolicy } from '../../../services/domain/notices/policy.ts';
import type { Component } from '../component.ts';
import type { Deployment } from '../deployment.ts';
import { LOOPBACK, type Placement } from '../placement.ts';
import { wordedGroups } from './rules.ts';
import { scaledBy, scaleGroups } from './timings.ts';

/** The runtimes export hundreds of series that nobody here reads. */
const KEPT_METRICS = [
  'talon_.+',
  'process_(start_time_seconds|cpu_seconds_total|resident_memory_bytes|open_fds)',
  'nodejs_(eventloop_lag_p99_seconds|heap_size_used_bytes)',
  'alertmanager_notifications(_failed)?_total',
];

/** Whatever keeps running and is Talon's own, or Alertmanager, answers `/metrics`. */
function hasMetrics({ program, readiness }: Component): boolean {
  return readiness.kind === 'http' && program !== 'nginx';
}

function config(deployment: Deployment, scraped: string[], placement: Placement): object {
  const interval = scaledBy(deployment.alertTimeScale)(10);
  const address = (name: string): string =>
    `${placement.host(name)}:${placement.monitoringPort(name)}`;
  return {
    global: { scrape_interval: interval, scrape_timeout: interval, evaluation_interval: interval },
    rule_files: ['rules.yaml'],
    alerting: { alertmanagers: [{ static_configs: [{ targets: [address('alertmanager')] }] }] },
    scrape_configs: [
      {
        job_name: 'talon',
        // The instance `issuer-2` belongs to the job `issuer`.
        static_configs: scraped.map((name) => ({
          targets: [address(name)],
          labels: { job: name.replace(/-\d+$/, ''), instance: name },
        })),
        metric_relabel_configs: [
          { source_labels: ['__name__'], regex: KEPT_METRICS.join('|'), action: 'keep' },
        ],
      },
    ],
  };
}

function ruleFile({ rules, office, policies, alertTimeScale }: Deployment): object {
  const waitSeconds = noticesPolicy.parse(policies.notices).waitAtMost / 1_000;
  const policy = {
    name: 'policy',
    rules: [{ record: 'talon:notice_wait_seconds', expr: `vector(${waitSeconds})` }],
  };
  return { groups: scaleGroups([policy, ...wordedGroups(rules, office.language)], alertTimeScale) };
}

/** It scrapes itself, and those of `others` that have metrics. */
export function describePrometheus(
  deployment: Deployment,
  others: Component[],
  placement: Placement,
): Component {
  const port = placement.monitoringPort('prometheus');
  const scraped = [...others.filter(hasMetrics).map(({ name }) => name), 'prometheus'];
  return {
    name: 'prometheus',
    program: 'prometheus',
    command: [
      'prometheus',
      `--config.file=${placement.configDir('prometheus')}/prometheus.yaml`,
      `--web.listen-address=${placement.listenHost}:${port}`,
      `--storage.tsdb.path=${placement.volumeDir('prometheus')}`,
      '--storage.tsdb.retention.time=15d',
      '--storage.tsdb.retention.size=512MB',
      // An alert that was firing before a restart goes on firing, with no false resolution.
      `--rules.alert.for-grace-period=${scaledBy(deployment.alertTimeScale)(20)}`,
      '--query.max-samples=2000000',
      '--query.timeout=30s',
    ],
    env: { GOMEMLIMIT: '96MiB' },
    files: {
      'prometheus.yaml': stringify(config(deployment, scraped, placement)),
      'rules.yaml': stringify(ruleFile(deployment)),
    },
    mounts: [{ volume: 'prometheus', writable: true }],
    ports: [{ number: port, published: false }],
    networks: ['monitoring'],
    memory: { baseMiB: 192, share: 0.01 },
    user: 'nobody',
    sysctls: {},
    after: ['rule-check'],
    readiness: { kind: 'http', url: `http://${LOOPBACK}:${port}/-/ready` },
    stop: { signal: 'SIGTERM', graceMs: 30_000 },
  };
}
