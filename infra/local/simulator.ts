import type { z } from 'zod';
import type { SmtpSettings } from '../../services/platform/mail/settings.ts';
import type { SampleSiteSettings, simulatorSettings } from '../../services/simulator/settings.ts';
import type { Component } from '../stack/component.ts';
import type { Deployment } from '../stack/deployment.ts';
import type { OwnCertificate } from '../stack/own-certificate.ts';
import type { Placement } from '../stack/placement.ts';
import type { Secrets } from '../stack/secrets.ts';
import { describeService } from '../stack/talon-process.ts';

/** The password protects nothing: the server is on loopback, and passes no mail on. */
export const simulatedSmtp = (placement: Placement): SmtpSettings => ({
  host: placement.listenHost,
  port: placement.port('mail'),
  user: 'talon',
  password: 'only-for-the-simulator',
  from: 'office@example.com',
});

/** The stand-in for Telegram and for the mail server. Only the local target has it. */
export function describeSimulator(
  { publicUrl, botUsername, paced, caCertificate }: Deployment,
  { botToken, alertBotToken, tls, smtp }: Secrets,
  placement: Placement,
  { sampleSite, ownTls }: { sampleSite?: SampleSiteSettings; ownTls: OwnCertificate },
): Component {
  return describeService<z.input<typeof simulatorSettings>>(
    {
      name: 'simulator',
      entryPoint: 'services/simulator/main',
      compiled: true,
      settings: {
        listen: { host: placement.listenHost, port: placement.port('simulator') },
        publicUrl,
        bot: { token: botToken, username: botUsername },
        alertBot: { token: alertBotToken, username: 'talon_demo_alerts_bot' },
        paced,
        caCertificate: tls?.certificate ?? caCertificate,
        stateFile: `${placement.volumeDir('simulator')}/state.json`,
        sampleSite,
        mailServer: smtp && {
          listen: { host: smtp.host, port: smtp.port },
          tls: ownTls,
          user: smtp.user!,
          password: smtp.password!,
        },
      },
      mounts: [{ volume: 'simulator', writable: true }],
    },
    placement,
  );
}
