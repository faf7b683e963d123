import type { StackConfig } from '../../infra/docker/pulumi-config.ts';
import { SECRET_SETTINGS } from '../../infra/docker/settings.ts';
import { generateSecrets } from '../../infra/stack/secrets.ts';

export const GENERATED = generateSecrets();

export const SETTINGS = {
  domain: 'docs.example.com',
  officeName: 'Example Accounting',
  officeContact: 'office@example.com',
  timeZone: 'Europe/Moscow',
  language: 'ru',
  botUsername: 'example_docs_bot',
  botToken: '123456:the-bot-token',
  alertBotToken: '654321:the-alert-token',
  alertChatId: '-1001234567890',
  heartbeatUrl: 'https://monitor.example.com/the-heartbeat-secret',
  backupRepository: 's3:https://s3.example.com/talon',
  backupEnv: '{"AWS_SECRET_ACCESS_KEY":"the-bucket-key"}',
  secrets: JSON.stringify(GENERATED),
};

/** A sound config, with changes. An undefined one removes the key. */
export function sampleConfig(changes: Record<string, string | undefined> = {}): StackConfig {
  return Object.fromEntries(
    Object.entries({ ...SETTINGS, ...changes })
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [`talon:${key}`, { value, secret: SECRET_SETTINGS.includes(key) }]),
  );
}
