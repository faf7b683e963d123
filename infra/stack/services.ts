import type { z } from 'zod';
import type { botSettings } from '../../services/bot/settings.ts';
import { CANARY_EVERY_MS } from '../../services/domain/canary/canary.ts';
import type { issuerSettings } from '../../services/issuer/settings.ts';
import type { officeServiceSettings } from '../../services/office/settings.ts';
import type { Component } from './component.ts';
import { hasMedia, issuerNames, type Deployment } from './deployment.ts';
import { applianceOf } from './egress.ts';
import { certificateToUpload } from './own-certificate.ts';
import { monitoringAddress, type Placement } from './placement.ts';
import { postgresUrl, type DatabaseRole } from './postgres.ts';
import { redisNetwork, redisUrl } from './redis.ts';
import type { Secrets } from './secrets.ts';
import { ownSocket, socketPath } from './sockets.ts';
import { workerSpools } from './spools.ts';
import { describeService } from './talon-process.ts';

/** The services behind nginx. Each gets only the secrets, policies and volumes that it uses. */
export function describeServices(
  deployment: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component[] {
  const { publicUrl, botUsername, office, paced } = deployment;
  const { batches, documents, inbox, incoming, invitations, links, media, notices, reminders } =
    deployment.policies;
  const common = (name: string, role: DatabaseRole) => ({
    listen: { path: socketPath(placement, name) },
    postgres: { url: postgresUrl(role, secrets, placement), poolSize: placement.sizes.poolSize },
    publicUrl,
    botUsername,
  });
  const store = {
    documentsDir: placement.volumeDir('documents'),
    bucket: secrets.bucket,
    documentKey: secrets.documentKey,
    retiredDocumentKeys: secrets.retiredDocumentKeys,
  };

  const endpointRules = {
    appliance: applianceOf(deployment),
    allowsLoopback: deployment.loopbackSubscribers,
  };
  const monitorUrl = (name: string): string => `http://${monitoringAddress(placement, name)}`;

  const issuers = issuerNames(deployment.issuers).map((name) =>
    describeService<z.input<typeof issuerSettings>>(
      {
        name,
        entryPoint: 'services/issuer/main',
        compiled: true,
        // It holds 27 MB, and would collect them in full for every few hundred downloads.
        heapFloorMiB: 44,
        settings: {
          ...common(name, 'talon_issuer'),
          ...store,
          office,
          chatRoot: deployment.chatRoot,
        },
        mounts: [ownSocket(name), { volume: 'documents', writable: false }],
        memory: { baseMiB: 224, share: 0.04 },
        after: ['migrator'],
      },
      placement,
    ),
  );
  const spools = workerSpools(deployment);
  const bot = describeService<z.input<typeof botSettings>>(
    {
      name: 'bot',
      entryPoint: 'services/bot/main',
      compiled: true,
      settings: {
        ...common('bot', 'talon_bot'),
        ...store,
        redisUrl: hasMedia(deployment) ? redisUrl(secrets, placement) : undefined,
        keepFree: documents.keepFree,
        maxDocumentSize: documents.maxSize,
        spoolDir: placement.volumeDir('spool'),
        workerSpoolDirs: spools.map(({ volume }) => placement.volumeDir(volume)),
        office,
        paced,
        telegram: {
          apiRoot: deployment.telegramApiRoot,
          isLocal: deployment.localBotApi,
          botToken: secrets.botToken,
          webhookSecret: secrets.webhookSecret,
          certificateToUpload: secrets.tls && certificateToUpload(secrets.tls),
        },
        smtp: secrets.smtp,
        endpointRules,
        front: { host: placement.host('nginx'), port: placement.port('nginx') },
        caCertificate: deployment.caCertificate,
        policies: { links, inbox, incoming, invitations, notices, reminders, media },
      },
      mounts: [
        ownSocket('bot'),
        { volume: 'documents', writable: true },
        { volume: 'spool', writable: true },
        ...spools.map(({ volume }) => ({ volume, writable: true })),
      ],
      groups: spools.map(({ user }) => user),
      networks: ['postgres', ...redisNetwork(deployment), 'outward'],
      after: ['migrator'],
    },
    placement,
  );
  const officeService = describeService<z.input<typeof officeServiceSettings>>(
    {
      name: 'office',
      entryPoint: 'services/office/main',
      compiled: true,
      settings: {
        ...common('office', 'talon_office'),
        ...store,
        office,
        chatRoot: deployment.chatRoot,
        endpointRules,
        hasMail: secrets.smtp !== undefined,
        hasScanner: deployment.clamd !== undefined,
        uploadsDir: placement.volumeDir('uploads'),
        policies: { batches, documents, inbox, invitations, reminders },
        monitors: {
          prometheusUrl: monitorUrl('prometheus'),
          alertmanagerUrl: monitorUrl('alertmanager'),
          hasRedis: hasMedia(deployment),
          hasRemoteBackups: deployment.backupRepository !== undefined,
          hasHeartbeat: secrets.heartbeatUrl !== undefined,
        },
        canaryEveryMs:
          deployment.watched === false
            ? undefined
            : (deployment.watch?.canaryEveryMs ?? CANARY_EVERY_MS),
      },
      // It reads the largest plans and lists of clients whole.
      memory: { baseMiB: 256, share: 0.02 },
      mounts: [
        ownSocket('office'),
        { volume: 'uploads', writable: true },
        { volume: 'documents', writable: true },
      ],
      after: ['migrator'],
    },
    placement,
  );
  return [...issuers, bot, officeService];
}
