import type { z } from 'zod';
import type { watchdogSettings } from '../../services/watchdog/settings.ts';
import type { Component } from './component.ts';
import type { Deployment } from './deployment.ts';
import { certificateToUpload } from './own-certificate.ts';
import type { Placement } from './placement.ts';
import { postgresUrl } from './postgres.ts';
import type { Secrets } from './secrets.ts';
import { describeService } from './talon-process.ts';

export function describeWatchdog(
  deployment: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component {
  return describeService<z.input<typeof watchdogSettings>>(
    {
      name: 'watchdog',
      entryPoint: 'services/watchdog/main',
      settings: {
        postgres: { url: postgresUrl('talon_watchdog', secrets, placement), poolSize: 2 },
        publicUrl: deployment.publicUrl,
        front: { host: placement.host('nginx'), port: placement.port('nginx') },
        telegram: { apiRoot: deployment.telegramApiRoot, botToken: secrets.botToken },
        certificateToUpload: secrets.tls && certificateToUpload(secrets.tls),
        caCertificate: deployment.caCertificate,
        ...deployment.watch,
      },
      networks: ['postgres', 'outward'],
      memory: { baseMiB: 96, share: 0 },
      // So that its first walk finds the canary, and a way to it.
      after: ['office', 'issuer', 'nginx'],
    },
    placement,
  );
}
