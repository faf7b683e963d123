import { totalmem } from 'node:os';
import { join } from 'node:path';
import type { Office } from '../../services/platform/config/settings.ts';
import type { Component } from '../stack/component.ts';
import { issuerNames, workerNames, type Deployment } from '../stack/deployment.ts';
import { loadRules } from '../stack/monitoring/rules.ts';
import { LOOPBACK, type Placement } from '../stack/placement.ts';
import type { Policies } from '../stack/policies.ts';
import { REDIS_RELAY } from '../stack/redis.ts';
import type { Secrets } from '../stack/secrets.ts';
import { gainAccess, type Access } from './access.ts';
import { awaitWebhook } from './await-webhook.ts';
import { withDemoAdvice } from './demo-advice.ts';
import { adaptLocally, describeLocalStack, type LocalPlan } from './local-components.ts';
import { placeLocally } from './local-placement.ts';
import { loadCertificate, loadSecrets } from './local-secrets.ts';
import { installYtDlp, sampleSiteHost, withSampleSite } from './media.ts';
import { hasPassed, markPassed } from './passed-jobs.ts';
import { simulatedSmtp } from './simulator.ts';
import { openSite, type Site } from './site.ts';
import { Supervisor } from './supervisor.ts';

const BOT_USERNAME = 'talon_demo_bot';
const ALERT_CHAT_ID = 1_000;
const MONITORING = ['watchdog', 'rule-check', 'prometheus', 'alertmanager'];

export interface LocalOptions {
  dir: string;
  /** nginx's port. Undefined picks a free one. */
  port?: number;
  policies: Policies;
  office: Office;
  issuers: number;
  media?: Deployment['media'];
  /** With any, the egress guard and the sample site run too. */
  workers?: number;
  workerNiceness?: Deployment['workerNiceness'];
  /** In place of this machine's. */
  hostMemoryMiB?: number;
  /** False is an office with no mail server. */
  mail?: boolean;
  /** With a self-signed certificate. */
  tls: boolean;
  /** Instead of `tls`: a test CA on loopback, which looks for `localhost` at `httpPort`. */
  acme?: { directoryUrl: string; caCertificate: string; httpPort: number };
  paced: boolean;
  /** Names of components to leave out, such as `keeper`. */
  without?: string[];
  /** False leaves out the components that only watch the others. */
  monitoring?: boolean;
  alertTimeScale?: number;
  watch?: Deployment['watch'];
  heartbeatUrl?: string;
  timestampUrl?: string;
  clamd?: Deployment['clamd'];
  /** Servers that run beside the stack, and a file with the CA that has signed for them. */
  outside?: Pick<Secrets, 'postgresUrl' | 'redis' | 'bucket'> & { caFile?: string };
  /** Where compiled code and the marks of passed jobs are kept. By default, with the state. */
  compileCacheDir?: string;
  /** More for a component's environment. */
  env?: (component: Component) => object;
  nodeFlags?: LocalPlan['nodeFlags'];
  /** Gives up the start. */
  signal?: AbortSignal;
}

export interface LocalStack {
  access: Access;
  deployment: Deployment;
  secrets: Secrets;
  placement: Placement;
  site: Site;
  supervisor: Supervisor;
}

/** The stack that ships, with the simulator for Telegram. Disposing of `held` stops it. */
export async function startLocalStack(
  { signal = new AbortController().signal, ...options }: LocalOptions,
  held: AsyncDisposableStack,
): Promise<LocalStack> {
  const { policies, office, issuers, media, paced, acme, nodeFlags = [] } = options;
  const workers = workerNames(options);
  const site = await openSite(options.dir, held);
  const placement = await placeLocally(
    site,
    {
      work: {
        nginx: options.port,
        postgres: undefined,
        redis: undefined,
        simulator: undefined,
        mail: undefined,
        egress: undefined,
        'sample-site': undefined,
      },
      monitored: [
        'nginx',
        'simulator',
        'bot',
        'office',
        'inbox',
        'keeper',
        REDIS_RELAY,
        ...MONITORING,
        ...issuerNames(issuers),
        'egress',
        ...workers,
      ],
    },
    held,
  );
  placement.httpPort = acme?.httpPort;
  if (workers.length > 0) placement.ytDlp = await installYtDlp(signal);
  const { caFile, ...outside } = options.outside ?? {};
  const ownTls = await loadCertificate(site);
  const secrets: Secrets = {
    ...(await loadSecrets(site)),
    tls: options.tls ? ownTls : undefined,
    smtp: options.mail === false ? undefined : simulatedSmtp(placement),
    ...outside,
    heartbeatUrl: options.heartbeatUrl,
  };
  const publicUrl = `${options.tls || acme ? 'https' : 'http'}://${acme ? 'localhost' : LOOPBACK}:${placement.port('nginx')}`;
  const simulatorUrl = `http://${LOOPBACK}:${placement.port('simulator')}`;
  const deployment: Deployment = {
    publicUrl,
    botUsername: BOT_USERNAME,
    timestampUrl: options.timestampUrl,
    clamd: options.clamd,
    telegramApiRoot: simulatorUrl,
    chatRoot: `${simulatorUrl}/t.me`,
    loopbackSubscribers: true,
    office,
    issuers,
    media,
    workers: workers.length,
    hostMemoryMiB: options.hostMemoryMiB ?? totalmem() / 2 ** 20,
    workerNiceness: options.workerNiceness,
    paced,
    policies: workers.length > 0 ? withSampleSite(policies, sampleSiteHost(placement)) : policies,
    acme: acme && { directoryUrl: acme.directoryUrl },
    caCertificate: (acme?.caCertificate ?? '') + ownTls.certificate,
    rules: withDemoAdvice(loadRules(), site.logsDir),
    alertChatId: ALERT_CHAT_ID,
    alertTimeScale: options.alertTimeScale,
    watch: options.watch,
    watched: options.monitoring,
  };

  const cacheDir = options.compileCacheDir ?? join(site.stateDir, 'compile-cache');
  const commonEnv: Component['env'] = caFile ? { NODE_EXTRA_CA_CERTS: caFile } : {};
  const plan: LocalPlan = {
    deployment,
    secrets,
    ownTls,
    placement,
    site,
    cacheDir,
    commonEnv,
    nodeFlags,
  };
  const wanted = describeLocalStack(plan)
    .filter(({ name }) => !options.without?.includes(name))
    .filter(({ name }) => !MONITORING.includes(name) || options.monitoring !== false)
    .filter((component) => !hasPassed(component, cacheDir));
  const supervisor = held.use(new Supervisor(site));
  await supervisor.startAll(
    wanted.map((component) => adaptLocally(component, plan, options.env?.(component))),
    signal,
  );
  await markPassed(wanted, cacheDir);

  const access = await gainAccess(plan, signal);
  await awaitWebhook(access, signal);
  return { access, deployment, secrets, placement, site, supervisor };
}
