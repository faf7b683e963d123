import type { z } from 'zod';
import type { keeperSettings } from '../../services/keeper/settings.ts';
import { certificateMounts, certificateSettings } from './certificates.ts';
import type { Component } from './component.ts';
import { hasMedia, type Deployment } from './deployment.ts';
import { monitoringAddress, type Placement } from './placement.ts';
import { OWNER, postgresUrl } from './postgres.ts';
import { redisNetwork, redisProbeUrl } from './redis.ts';
import { journalKeyOf, type Secrets } from './secrets.ts';
import { describeService } from './talon-process.ts';

/** The appliance's housekeeping, in one process. Commands run on the host run inside it. */
export function describeKeeper(
  deployment: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component {
  const service = describeService<z.input<typeof keeperSettings>>(
    {
      name: 'keeper',
      entryPoint: 'services/keeper/main',
      settings: {
        postgres: { url: postgresUrl(OWNER, secrets, placement), poolSize: 2 },
        documentsDir: placement.volumeDir('documents'),
        bucket: secrets.bucket,
        documentKey: secrets.documentKey,
        retiredDocumentKeys: secrets.retiredDocumentKeys,
        certificates: certificateSettings(deployment, placement),
        journal: {
          key: journalKeyOf(secrets),
          alertmanagerUrl: `http://${monitoringAddress(placement, 'alertmanager')}`,
          timestampUrl: deployment.timestampUrl,
        },
        scanner: deployment.clamd,
        probes: {
          redisUrl: hasMedia(deployment) ? redisProbeUrl(secrets, placement) : undefined,
          nginxStatusUrl: `http://${monitoringAddress(placement, 'nginx')}/status`,
          everyMs: deployment.watch?.webhookEveryMs,
        },
        backup: {
          dir: placement.volumeDir('backups'),
          remote: deployment.backupRepository,
          password: secrets.resticPassword,
          env: secrets.backupEnv,
          caCertificate: deployment.caCertificate,
          time: deployment.backupTime,
          timeZone: deployment.office.timeZone,
          policy: deployment.policies.backups,
          keepFree: deployment.policies.documents.keepFree,
        },
      },
      mounts: [
        { volume: 'documents', writable: true },
        { volume: 'backups', writable: true },
        ...certificateMounts(deployment),
      ],
      networks: ['postgres', ...redisNetwork(deployment), 'outward'],
      // restic, pg_dump and a second Node for a restore all run within this.
      memory: { baseMiB: 384, share: 0.03 },
      after: ['migrator'],
    },
    placement,
  );
  return { ...service, program: 'keeper' };
}
