import type { z } from 'zod';
import { ALLOWED_UPDATES, WEBHOOK_PATH } from '../../services/platform/webhook.ts';
import type { simulatorSettings } from '../../services/simulator/settings.ts';
import type { Component } from '../stack/component.ts';
import type { Deployment } from '../stack/deployment.ts';
import type { Placement } from '../stack/placement.ts';
import { describeService } from '../stack/talon-process.ts';
import type { LocalSecrets } from './local-secrets.ts';
import { post } from './post.ts';

/** Telegram's stand-in. Only the local target has it. */
export function describeSimulator(
  { publicUrl, botUsername, paced }: Deployment,
  { botToken, alertBotToken, tls }: LocalSecrets,
  placement: Placement,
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
        caCertificate: tls?.certificate,
        stateFile: `${placement.volumeDir('simulator')}/state.json`,
      },
      mounts: [{ volume: 'simulator', writable: true }],
    },
    placement,
  );
}

/** On every start, because `--port` and `--tls` change the address. */
export async function setWebhook(
  { publicUrl, telegramApiRoot }: Deployment,
  { botToken, webhookSecret }: LocalSecrets,
): Promise<void> {
  await post('set the webhook', {
    url: `${telegramApiRoot}/bot${botToken}/setWebhook`,
    body: {
      url: publicUrl + WEBHOOK_PATH,
      secret_token: webhookSecret,
      allowed_updates: ALLOWED_UPDATES,
    },
  });
}
