import { SECRET_SETTINGS, type SettingName } from './settings.ts';

/** What follows the key. With nothing there Pulumi asks, which keeps a secret out of the history. */
const EXAMPLES: Record<SettingName, string> = {
  domain: 'docs.example.com',
  officeName: "'Example Accounting'",
  officeContact: 'office@example.com',
  timeZone: 'Europe/Moscow',
  language: 'ru',
  botUsername: 'example_docs_bot',
  botToken: '',
  alertBotToken: '',
  alertChatId: '-- -1001234567890',
  heartbeatUrl: '',
  smtp: '< smtp.json',
  secrets: '< secrets.json',
  policiesDir: '/etc/talon/policies',
  acmeEmail: 'admin@example.com',
  acmeDirectoryUrl: 'https://acme.example.com/directory',
  certificate: '< fullchain.pem',
  certificateKey: '< key.pem',
  caCertificate: '< ca.pem',
  telegramApiRoot: 'https://api.telegram.org',
  localBotApi: 'true',
  backupRepository: 's3:https://s3.example.com/talon',
  backupEnv: '< credentials.json',
  clamd: 'scanner.example.com:3310',
  backupTime: '03:30',
  timestampUrl: 'https://tsa.example.com',
  media: 'false',
  ytDlpVersion: '2026.12.12',
  ytDlpCookies: '< cookies.txt',
  egressProxy: '',
  images: `'{"nginx":"mirror.example.com/nginx:1.30"}'`,
  issuers: '2',
  postgresUrl: '',
  redisUrl: '',
  redisWorkerUrl: '',
  bucket: '< bucket.json',
  hostMemoryMiB: '2048',
  hostCpus: '1',
};

export function setCommand(name: SettingName): string {
  const flag = SECRET_SETTINGS.includes(name) ? '--secret ' : '';
  return `pulumi config set ${flag}${name} ${EXAMPLES[name]}`.trim();
}

export function encryptCommand(name: SettingName): string {
  return `pulumi config get ${name} | pulumi config set --secret ${name}`;
}
