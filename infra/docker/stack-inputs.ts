import type { Deployment } from '../stack/deployment.ts';
import { loadRules } from '../stack/monitoring/rules.ts';
import type { Policies } from '../stack/policies.ts';
import type { Secrets } from '../stack/secrets.ts';
import type { StackSettings } from './settings.ts';
import { issuerCount, WORKERS, type HostSize } from './sizing.ts';

export function deploymentOf(
  settings: StackSettings,
  policies: Policies,
  host: HostSize,
): Deployment {
  return {
    publicUrl: `https://${settings.domain}`,
    botUsername: settings.botUsername,
    telegramApiRoot: settings.telegramApiRoot,
    localBotApi: settings.localBotApi,
    office: {
      name: settings.officeName,
      contact: settings.officeContact,
      timeZone: settings.timeZone,
      language: settings.language,
    },
    issuers: settings.issuers ?? issuerCount(host),
    hostMemoryMiB: host.memoryMiB,
    media: settings.media,
    workers: WORKERS,
    paced: true,
    policies,
    rules: loadRules(),
    alertChatId: settings.alertChatId,
    backupRepository: settings.backupRepository,
    clamd: settings.clamd,
    backupTime: settings.backupTime,
    timestampUrl: settings.timestampUrl,
    caCertificate: settings.caCertificate,
    ...(settings.certificate === undefined && {
      acme: { directoryUrl: settings.acmeDirectoryUrl, email: settings.acmeEmail },
    }),
  };
}

export function secretsOf(settings: StackSettings): Secrets {
  const { certificate, certificateKey: key, redisUrl: url, redisWorkerUrl: workerUrl } = settings;
  return {
    ...settings.secrets,
    botToken: settings.botToken,
    alertBotToken: settings.alertBotToken,
    heartbeatUrl: settings.heartbeatUrl,
    smtp: settings.smtp,
    ytDlpCookies: settings.ytDlpCookies,
    backupEnv: settings.backupEnv,
    postgresUrl: settings.postgresUrl,
    bucket: settings.bucket,
    ...(url !== undefined && workerUrl !== undefined && { redis: { url, workerUrl } }),
    egressProxy: settings.egressProxy,
    ...(certificate !== undefined && key !== undefined && { tls: { certificate, key } }),
  };
}
