import { writeFile } from 'node:fs/promises';
import { totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { z } from 'zod';
import type { Office } from '../../services/platform/settings.ts';
import type { Component, Program } from '../stack/component.ts';
import { issuerNames, workerNames, type Deployment } from '../stack/deployment.ts';
import { describeStack } from '../stack/describe-stack.ts';
import { loadRules } from '../stack/monitoring/rules.ts';
import { LOOPBACK, type Placement } from '../stack/placement.ts';
import type { Policies } from '../stack/policies.ts';
import { OWNER, postgresUrl } from '../stack/postgres.ts';
import { REDIS_RELAY, redisUrl } from '../stack/redis.ts';
import type { Secrets } from '../stack/secrets.ts';
import { describeJob } from '../stack/talon-process.ts';
import { awaitWebhook } from './await-webhook.ts';
import { placeLocally } from './local-placement.ts';
import { loadSecrets, type LocalSecrets } from './local-secrets.ts';
import { installYtDlp, sampleSiteHost, withSampleSite } from './media.ts';
import { hasPassed, markPassed } from './passed-jobs.ts';
import { runJob } from './run-job.ts';
import { describeSimulator } from './simulator.ts';
import { openSite, type Site } from './site.ts';
import { remember } from './state-file.ts';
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
  /** With any, the egress guard and the sample site run too. */
  workers?: number;
  workerNiceness?: Deployment['workerNiceness'];
  /** In place of this machine's. */
  hostMemoryMiB?: number;
  /** With a self-signed certificate. */
  tls: boolean;
  /** Instead of `tls`: a test CA on loopback, which looks for `localhost` at `httpPort`. */
  acme?: { directoryUrl: string; caCertificate: string; httpPort: number };
  paced: boolean;
  /** False leaves the keeper out, and with it backups. */
  keeper?: boolean;
  /** False leaves out the components that only watch the others. */
  monitoring?: boolean;
  alertTimeScale?: number;
  watch?: Deployment['watch'];
  heartbeatUrl?: string;
  /** Servers that run beside the stack, and a file with the CA that has signed for them. */
  outside?: Pick<Secrets, 'postgresUrl' | 'redis' | 'bucket'> & { caFile?: string };
  /** Where compiled code and the marks of passed jobs are kept. By default, with the state. */
  compileCacheDir?: string;
  /** More for a component's environment. */
  env?: (component: Component) => object;
  /** Gives up the start. */
  signal?: AbortSignal;
}

/** How to reach a running stack: `stack.json`, less its `pids`. */
export interface Access {
  publicUrl: string;
  apiKey: string;
  botToken: string;
  simulatorUrl: string;
  postgresUrl: string;
  redisUrl: string;
  prometheusUrl: string;
  alertmanagerUrl: string;
  /** A video on the sample site, where there are workers. */
  sampleVideoUrl?: string;
  logsDir: string;
  /** The self-signed certificate, under TLS. */
  certificateFile?: string;
}

export interface LocalStack {
  access: Access;
  deployment: Deployment;
  secrets: LocalSecrets;
  placement: Placement;
  site: Site;
  supervisor: Supervisor;
}

function firstApiKey(
  site: Site,
  placement: Placement,
  { url, env }: { url: string; env: Component['env'] },
  signal: AbortSignal,
) {
  const job = describeJob(
    {
      name: 'first-key',
      entryPoint: 'services/keeper/first-key/main',
      settings: { postgres: { url } },
    },
    placement,
  );
  return remember(join(site.stateDir, 'api-key.json'), z.string().trim().min(1), () =>
    runJob(
      site,
      { ...job, env: { ...job.env, ...env }, command: [...job.command, 'demo'] },
      { signal, captureOutput: true },
    ),
  );
}

/** Makes this process trust the certificate, and leaves it in a file for others to. */
async function trust(certificate: string, { dir }: Site): Promise<string> {
  const file = join(dir, 'certificate.pem');
  setDefaultCACertificates([...getCACertificates(), certificate]);
  await writeFile(file, certificate);
  return file;
}

/** The stack that ships, with the simulator for Telegram. Disposing of `held` stops it. */
export async function startLocalStack(
  { signal = new AbortController().signal, ...options }: LocalOptions,
  held: AsyncDisposableStack,
): Promise<LocalStack> {
  const { policies, office, issuers, workers = 0, paced, acme } = options;
  const site = await openSite(options.dir, held);
  const placement = await placeLocally(
    site,
    {
      work: {
        nginx: options.port,
        postgres: undefined,
        redis: undefined,
        simulator: undefined,
        egress: undefined,
        'sample-site': undefined,
      },
      monitored: [
        'nginx',
        'simulator',
        'bot',
        'office',
        'keeper',
        REDIS_RELAY,
        ...MONITORING,
        ...issuerNames(issuers),
        'egress',
        ...workerNames(workers),
      ],
    },
    held,
  );
  placement.httpPort = acme?.httpPort;
  if (workers > 0) placement.ytDlp = await installYtDlp(signal);
  const { caFile, ...outside } = options.outside ?? {};
  const trusting: Component['env'] = caFile ? { NODE_EXTRA_CA_CERTS: caFile } : {};
  const secrets = {
    ...(await loadSecrets(site, options.tls)),
    ...outside,
    heartbeatUrl: options.heartbeatUrl,
  };
  const publicUrl = `${options.tls || acme ? 'https' : 'http'}://${acme ? 'localhost' : LOOPBACK}:${placement.port('nginx')}`;
  const simulatorUrl = `http://${LOOPBACK}:${placement.port('simulator')}`;
  const deployment: Deployment = {
    publicUrl,
    botUsername: BOT_USERNAME,
    telegramApiRoot: simulatorUrl,
    office,
    issuers,
    workers,
    hostMemoryMiB: options.hostMemoryMiB ?? totalmem() / 2 ** 20,
    workerNiceness: options.workerNiceness,
    paced,
    policies: workers > 0 ? withSampleSite(policies, sampleSiteHost(placement)) : policies,
    acme: acme && { directoryUrl: acme.directoryUrl },
    caCertificate: acme?.caCertificate,
    rules: loadRules(),
    alertChatId: ALERT_CHAT_ID,
    alertTimeScale: options.alertTimeScale,
    watch: options.watch,
    watched: options.monitoring,
  };

  const NODE_COMPILE_CACHE = options.compileCacheDir ?? join(site.stateDir, 'compile-cache');
  // The keeper runs restic, and the pg_dump that lies beside the server.
  const PATH = ['postgres', 'restic', 'setpriv']
    .map((name) => dirname(site.executables[name]!))
    .join(':');
  const localEnv: Partial<Record<Program, object>> = {
    talon: { NODE_COMPILE_CACHE },
    alertmanager: { ALERTMANAGER: site.executables['prometheus-alertmanager'] },
    keeper: { NODE_COMPILE_CACHE, PATH },
    nginx: { PATH: `${dirname(site.executables.nginx!)}:/usr/bin:/bin` },
  };
  const adapt = (component: Component): Component => ({
    ...component,
    env: {
      ...component.env,
      ...trusting,
      ...localEnv[component.program],
      ...options.env?.(component),
    },
    after: component.name === 'bot' ? [...component.after, 'simulator'] : component.after,
  });
  const sampleSite = {
    listen: { host: LOOPBACK, port: placement.port('sample-site') },
    cacheDir: join(NODE_COMPILE_CACHE, 'sample-media'),
    ffmpeg: site.executables.ffmpeg!,
  };
  const components = [
    describeSimulator(deployment, secrets, placement, workers > 0 ? sampleSite : undefined),
    ...describeStack(deployment, secrets, placement),
  ]
    .filter(({ name }) => name !== 'keeper' || options.keeper !== false)
    .filter(({ name }) => !MONITORING.includes(name) || options.monitoring !== false);
  const supervisor = held.use(new Supervisor(site));
  const wanted = components.filter((component) => !hasPassed(component, NODE_COMPILE_CACHE));
  await supervisor.startAll(wanted.map(adapt), signal);
  await markPassed(wanted, NODE_COMPILE_CACHE);

  const ownerUrl = postgresUrl(OWNER, secrets, placement);
  const ca = secrets.tls?.certificate ?? acme?.caCertificate;
  const access: Access = {
    publicUrl,
    apiKey: await firstApiKey(site, placement, { url: ownerUrl, env: trusting }, signal),
    botToken: secrets.botToken,
    simulatorUrl,
    postgresUrl: ownerUrl,
    redisUrl: redisUrl(secrets, placement),
    prometheusUrl: `http://${LOOPBACK}:${placement.monitoringPort('prometheus')}`,
    alertmanagerUrl: `http://${LOOPBACK}:${placement.monitoringPort('alertmanager')}`,
    sampleVideoUrl: workers > 0 ? `http://${sampleSiteHost(placement)}/video.mp4` : undefined,
    logsDir: site.logsDir,
    certificateFile: ca && (await trust(ca, site)),
  };
  await awaitWebhook(access, signal);
  return { access, deployment, secrets, placement, site, supervisor };
}
