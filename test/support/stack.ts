import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { startLocalStack, type LocalOptions } from '../../infra/local/local-stack.ts';
import { POLICY_SCHEMAS } from '../../infra/stack/policies.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import type { Office } from '../../services/platform/config/settings.ts';
import { call, createApi } from './api.ts';
import { createChat } from './chat.ts';
import { CACHE_DIR } from './compile-cache.ts';
import { heldBy, temporaryDir, type Lifetime } from './lifetime.ts';
import { openPool } from './postgres.ts';
import { copyTemplate } from './template.ts';

export const TEST_OFFICE: Office = {
  name: 'Example Accounting',
  contact: 'office@example.com',
  timeZone: 'UTC',
  language: 'en',
};

export interface StackOptions {
  /** Overrides by policy name, as in `{ links: { ttl: '2s' } }`. */
  policies?: Record<string, object>;
  issuers?: number;
  /** For a restart: a folder that the test keeps, and nginx's port. */
  dir?: string;
  port?: number;
  tls?: boolean;
  acme?: LocalOptions['acme'];
  paced?: boolean;
  keeper?: boolean;
  /**
   * The guard, the sample site and one worker, sized for a 2 GB host. Its programs run at normal
   * priority, so that a loaded machine does not starve them, unless `yields` asks for what ships.
   */
  media?: boolean | { workers?: number; hostMemoryMiB?: number; yields?: boolean };
  /** As the setting `media: false` does. Otherwise Redis runs, even with no worker. */
  mediaOff?: boolean;
  /** Prometheus, Alertmanager, the watchdog and the keeper. */
  monitoring?: boolean;
  alertTimeScale?: number;
  watch?: LocalOptions['watch'];
  heartbeatUrl?: string;
  timestampUrl?: string;
  clamd?: LocalOptions['clamd'];
  outside?: LocalOptions['outside'];
  office?: Partial<Office>;
  env?: LocalOptions['env'];
}

/** Writes an operator's own folder of policies. */
export async function writePolicies(folder: string, policies: Record<string, object>) {
  await mkdir(folder, { recursive: true });
  for (const [name, policy] of Object.entries(policies)) {
    await writeFile(join(folder, `${name}.yaml`), stringify(policy));
  }
  return folder;
}

/** The stack that ships, without sample data, stopped and removed when the test ends. */
export async function startStack(t: Lifetime, options: StackOptions = {}) {
  const { policies = {}, issuers = 1, tls = false, paced = false } = options;
  const media = options.media === true ? {} : options.media || { workers: 0 };
  const held = heldBy(t);
  const dir = options.dir ?? (await temporaryDir(held));
  const keeper = options.keeper ?? options.monitoring ?? false;
  // The keeper would owe a backup to a template that was made just before the nightly hour.
  const isMigrated = !keeper && !options.outside && (await copyTemplate(dir));
  // test/rules and the demo's tests run the check of the alert rules.
  const without = [
    'rule-check',
    ...(keeper ? [] : ['keeper']),
    ...(isMigrated ? ['migrator'] : []),
  ];
  const { access, deployment, secrets, placement, site, supervisor } = await startLocalStack(
    {
      dir,
      policies: loadPolicies(POLICY_SCHEMAS, await writePolicies(join(dir, 'policies'), policies)),
      office: { ...TEST_OFFICE, ...options.office },
      issuers,
      media: !options.mediaOff,
      workers: media.workers ?? 1,
      hostMemoryMiB: media.hostMemoryMiB ?? 2_048,
      workerNiceness: media.yields ? undefined : { video: 0, music: 0 },
      port: options.port,
      tls,
      acme: options.acme,
      paced,
      without,
      monitoring: options.monitoring ?? false,
      alertTimeScale: options.alertTimeScale,
      watch: options.watch,
      heartbeatUrl: options.heartbeatUrl,
      timestampUrl: options.timestampUrl,
      clamd: options.clamd,
      outside: options.outside,
      env: options.env,
      // The runner's flags, except where a test sets the heap and so depends on those that ship.
      nodeFlags: options.env ? [] : process.execArgv,
      compileCacheDir: CACHE_DIR,
    },
    held,
  );
  const api = createApi(access.publicUrl, access.apiKey);
  const chat = (telegramId: number) => createChat(access.simulatorUrl, telegramId);
  const monitoringUrl = (name: string) => `http://127.0.0.1:${placement.monitoringPort(name)}`;
  let boundClients = 0;

  return {
    ...access,
    get pids() {
      return supervisor.pids();
    },
    dir,
    office: deployment.office,
    documentsDir: join(site.stateDir, 'documents'),
    /** The spool of a worker, or the bot's own. */
    spoolDir: (name = 'worker') => join(site.stateDir, name === 'bot' ? 'spool' : `spool-${name}`),
    /** A URL on the sample site, as in `siteUrl('/video.mp4?v=A')`. */
    siteUrl: (path: string) => new URL(path, access.sampleVideoUrl).href,
    webhookSecret: secrets.webhookSecret,
    botUsername: deployment.botUsername,
    secrets,
    database: await openPool(access.postgresUrl, held),
    api,
    chat,

    /** A new client, with a new account bound to it. */
    async boundClient(user: { language_code?: string } = {}) {
      const telegramId = 5_000_000_000 + ++boundClients;
      const code = `bound-${boundClients}`;
      await api.post('/clients', { code, name: `Example Client ${boundClients}` });
      const invitation = await api.post(`/clients/${code}/invitations`);
      if (invitation.status !== 201) throw new Error(JSON.stringify(invitation.body));
      const { status } = await chat(telegramId).send(`/start ${invitation.body.code}`, user);
      if (status >= 300) throw new Error(`The webhook answered ${status} to an invitation`);
      return { code, telegramId, chat: chat(telegramId) };
    },

    monitoringUrl,
    metrics: async (name: string): Promise<string> =>
      (await call(`${monitoringUrl(name)}/metrics`)).body,
    /** Everything that every process has logged, or that one has. */
    async logs(name?: string) {
      const files = name ? [`${name}.log`] : await readdir(site.logsDir);
      const texts = files.map((file) => readFile(join(site.logsDir, file), 'utf8'));
      return (await Promise.all(texts)).join('');
    },

    component: (name: string) => supervisor.process(name).component,
    /** Stops a process and holds it down. */
    stop: (name: string, signal?: NodeJS.Signals) => supervisor.process(name).stop(signal),
    /** Starts a process unless it runs, and waits until it is ready. */
    start: (name: string) => supervisor.process(name).start(),
    /** SIGKILL. The supervisor starts it again; `start` waits for that. */
    kill: (name: string) => supervisor.process(name).kill(),
  };
}

export type Stack = Awaited<ReturnType<typeof startStack>>;
