import { stringify } from 'yaml';
import { noticesPolicy } from '../../../services/domain/notices/policy.ts';
import { USERS, type Component } from '../component.ts';
import { hasMedia, type Deployment } from '../deployment.ts';
import { relayedMetricsPath } from '../egress.ts';
import { LOOPBACK, monitoringAddress, type Placement } from '../placement.ts';
import { wordedGroups } from './rules.ts';
import { RESEND_DELAY_SECONDS, withRecoveryDeadline } from './seen-recovery.ts';
import { scaledBy, scaleGroups } from './timings.ts';

/** The runtimes export hundreds of series that nobody here reads. */
const PROCESS_METRICS = [
  'process_(start_time_seconds|cpu_seconds_total|resident_memory_bytes|open_fds)',
  'nodejs_(eventloop_lag_p99_seconds|heap_size_used_bytes)',
];
const KEPT_METRICS = ['talon_.+', 'alertmanager_notifications(_failed)?_total', ...PROCESS_METRICS];
/** A worker that was taken over must not speak for another service, and so end its alert. */
const WORKER_METRICS = ['talon_worker_.+', ...PROCESS_METRICS];

const MEDIA_RULE_GROUPS = ['media', 'redis'];

const keepOnly = (metrics: string[]): object[] => [
  { source_labels: ['__name__'], regex: metrics.join('|'), action: 'keep' },
];

/** The instance `issuer-2` belongs to the job `issuer`. */
const labelsOf = (name: string): object => ({ job: name.replace(/-\d+$/, ''), instance: name });

/** Whatever keeps running and is Talon's own, or Alertmanager, answers `/metrics`. */
function hasMetrics({ program, readiness }: Component): boolean {
  return readiness.kind === 'http' && program !== 'nginx';
}

function config(deployment: Deployment, scraped: Component[], placement: Placement): object {
  const names = (untrusted?: true): string[] =>
    scraped.filter((each) => each.untrusted === untrusted).map(({ name }) => name);
  const interval = scaledBy(deployment.alertTimeScale)(10);
  const address = (name: string): string => monitoringAddress(placement, name);
  return {
    global: { scrape_interval: interval, scrape_timeout: interval, evaluation_interval: interval },
    rule_files: ['rules.yaml'],
    alerting: { alertmanagers: [{ static_configs: [{ targets: [address('alertmanager')] }] }] },
    scrape_configs: [
      {
        job_name: 'talon',
        static_configs: [...names(), 'prometheus'].map((name) => ({
          targets: [address(name)],
          labels: labelsOf(name),
        })),
        metric_relabel_configs: keepOnly(KEPT_METRICS),
      },
      {
        job_name: 'workers',
        static_configs: names(true).map((name) => ({
          targets: [address('egress')],
          labels: { ...labelsOf(name), __metrics_path__: relayedMetricsPath(name) },
        })),
        metric_relabel_configs: keepOnly(WORKER_METRICS),
        body_size_limit: '256KB',
        sample_limit: 200,
        label_limit: 10,
        label_value_length_limit: 64,
      },
    ],
  };
}

function ruleFile(deployment: Deployment): object {
  const { rules, office, policies, alertTimeScale } = deployment;
  const waitSeconds = noticesPolicy.parse(policies.notices).waitAtMost / 1_000;
  const policy = {
    name: 'policy',
    rules: [{ record: 'talon:notice_wait_seconds', expr: `vector(${waitSeconds})` }],
  };
  const wanted = wordedGroups(rules, office.language).filter(
    ({ name }) => hasMedia(deployment) || !MEDIA_RULE_GROUPS.includes(name),
  );
  const groups = withRecoveryDeadline(wanted, alertTimeScale);
  return { groups: scaleGroups([policy, ...groups], alertTimeScale) };
}

/** It scrapes itself, and those of `others` that have metrics. */
export function describePrometheus(
  deployment: Deployment,
  others: Component[],
  placement: Placement,
): Component {
  const port = placement.monitoringPort('prometheus');
  const seconds = scaledBy(deployment.alertTimeScale);
  const scraped = others.filter(hasMetrics);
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
      `--rules.alert.for-grace-period=${seconds(20)}`,
      `--rules.alert.resend-delay=${seconds(RESEND_DELAY_SECONDS)}`,
      '--query.max-samples=2000000',
      '--query.timeout=30s',
    ],
    // Its heap is small, so frequent collections cost little.
    env: { GOMEMLIMIT: '96MiB', GOGC: '15', GOMAXPROCS: '1' },
    files: {
      'prometheus.yaml': stringify(config(deployment, scraped, placement)),
      'rules.yaml': stringify(ruleFile(deployment)),
    },
    mounts: [{ volume: 'prometheus', writable: true }],
    ports: [{ number: port, published: false }],
    networks: ['monitoring'],
    memory: { baseMiB: 168, share: 0.01 },
    user: USERS.nobody,
    sysctls: {},
    // Last, so that it does not take a first start for an outage.
    after: ['rule-check', ...scraped.map(({ name }) => name)],
    readiness: { kind: 'http', url: `http://${LOOPBACK}:${port}/-/ready` },
    stop: { signal: 'SIGTERM', graceMs: 30_000 },
  };
}
