import { z } from 'zod';
import { botSettings } from '../../services/bot/settings.ts';
import {
  backupEnvSetting,
  backupTimeSetting,
  remoteRepositorySetting,
} from '../../services/keeper/backup/settings.ts';
import { schemaFaults } from '../../services/platform/config/schema-faults.ts';
import {
  botUsernameSetting,
  officeSettings,
  publicUrlSetting,
} from '../../services/platform/config/settings.ts';
import { faultList } from '../../services/platform/operator-error.ts';
import type { Deployment } from './deployment.ts';
import { ownCertificateFaults } from './own-certificate.ts';
import { generatedSecrets, type Secrets } from './secrets.ts';

const telegram = botSettings.shape.telegram.shape;

const settings = z.object({
  ...generatedSecrets.shape,
  publicUrl: publicUrlSetting,
  botUsername: botUsernameSetting,
  botToken: telegram.botToken,
  alertBotToken: telegram.botToken,
  telegramApiRoot: telegram.apiRoot,
  office: officeSettings,
  issuers: z.int().min(1),
  backupRepository: remoteRepositorySetting.optional(),
  backupEnv: backupEnvSetting.optional(),
  backupTime: backupTimeSetting.optional(),
});

function certificateFaults({ publicUrl, acme }: Deployment, { tls }: Secrets): string[] {
  const hostname = URL.parse(publicUrl)?.hostname;
  if (!tls || !hostname) return [];
  if (acme) return ['certificate: expected either a certificate or ACME, not both'];
  return ownCertificateFaults(tls, hostname);
}

/** Finds what the services would refuse, all at once and before anything has changed. */
export function checkSettings(deployment: Deployment, secrets: Secrets): void {
  const { error } = settings.safeParse({ ...deployment, ...secrets });
  const faults = [
    ...(error ? schemaFaults(error).map(({ text }) => text) : []),
    ...certificateFaults(deployment, secrets),
  ];
  if (faults.length === 0) return;
  throw faultList('The settings have faults. Mend them and start again:', faults);
}
