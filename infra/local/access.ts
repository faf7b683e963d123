import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { z } from 'zod';
import type { Component } from '../stack/component.ts';
import { hasMedia } from '../stack/deployment.ts';
import { LOOPBACK, type Placement } from '../stack/placement.ts';
import { OWNER, postgresUrl } from '../stack/postgres.ts';
import { redisUrl } from '../stack/redis.ts';
import { describeJob } from '../stack/talon-process.ts';
import type { LocalPlan } from './local-components.ts';
import { sampleSiteHost } from './media.ts';
import { runJob } from './run-job.ts';
import type { Site } from './site.ts';
import { remember } from './state-file.ts';

/** How to reach a running stack: `stack.json`, less its `pids`. */
export interface Access {
  publicUrl: string;
  apiKey: string;
  botToken: string;
  simulatorUrl: string;
  postgresUrl: string;
  /** Unless media is switched off. */
  redisUrl?: string;
  prometheusUrl: string;
  alertmanagerUrl: string;
  /** A video on the sample site, where there are workers. */
  sampleVideoUrl?: string;
  logsDir: string;
  /** The self-signed certificate, under TLS. */
  certificateFile?: string;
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

/** For a stack that has started. The first call on a site makes its API key. */
export async function gainAccess(
  { deployment, secrets, placement, site, cacheDir, commonEnv }: LocalPlan,
  signal: AbortSignal,
): Promise<Access> {
  const ownerUrl = postgresUrl(OWNER, secrets, placement);
  const env = { ...commonEnv, NODE_COMPILE_CACHE: cacheDir };
  const ca = secrets.tls?.certificate ?? deployment.caCertificate;
  return {
    publicUrl: deployment.publicUrl,
    apiKey: await firstApiKey(site, placement, { url: ownerUrl, env }, signal),
    botToken: secrets.botToken,
    simulatorUrl: deployment.telegramApiRoot,
    postgresUrl: ownerUrl,
    redisUrl: hasMedia(deployment) ? redisUrl(secrets, placement) : undefined,
    prometheusUrl: `http://${LOOPBACK}:${placement.monitoringPort('prometheus')}`,
    alertmanagerUrl: `http://${LOOPBACK}:${placement.monitoringPort('alertmanager')}`,
    sampleVideoUrl: deployment.workers
      ? `http://${sampleSiteHost(placement)}/video.mp4`
      : undefined,
    logsDir: site.logsDir,
    certificateFile: ca && (await trust(ca, site)),
  };
}
