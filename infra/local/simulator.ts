import type { z } from 'zod';
import type { SampleSiteSettings, simulatorSettings } from '../../services/simulator/settings.ts';
import type { Component } from '../stack/component.ts';
import type { Deployment } from '../stack/deployment.ts';
import type { Placement } from '../stack/placement.ts';
import type { Secrets } from '../stack/secrets.ts';
import { describeService } from '../stack/talon-process.ts';

/** Telegram's stand-in. Only the local target has it. */
export function describeSimulator(
  { publicUrl, botUsername, paced, caCertificate }: Deployment,
  { botToken, alertBotToken, tls }: Secrets,
  placement: Placement,
  sampleSite?: SampleSiteSettings,
): Component {
  return describeService<z.input<typeof simulatorSettings>>(
    {
      name: 'simulator',
      entryPoint: 'services/simulator/main',
      settings: {
        listen: { host: placement.listenHost, port: placement.port('simulator') },
        publicUrl,
        bot: { token: botToken, username: botUsername },
        alertBot: { token: alertBotToken, username: 'talon_demo_alerts_bot' },
        paced,
        caCertificate: tls?.certificate ?? caCertificate,
        stateFile: `${placement.volumeDir('simulator')}/state.json`,
        sampleSite,
      },
      mounts: [{ volume: 'simulator', writable: true }],
    },
    placement,
  );
}
