import { X509Certificate } from 'node:crypto';
import { z } from 'zod';
import { botSettings } from '../../services/bot/settings.ts';
import { bucketSettings } from '../../services/domain/store/bucket/settings.ts';
import { upstreamProxySetting } from '../../services/egress/settings.ts';
import {
  backupEnvSetting,
  backupTimeSetting,
  DEFAULT_BACKUP_TIME,
  remoteRepositorySetting,
} from '../../services/keeper/backup/settings.ts';
import { wholeNumber } from '../../services/platform/config/quantities.ts';
import { botUsernameSetting, officeSettings } from '../../services/platform/config/settings.ts';
import { smtpSettings } from '../../services/platform/mail/settings.ts';
import { cookieFile } from '../../services/worker/cookies.ts';
import { LETS_ENCRYPT } from '../stack/deployment.ts';
import { outsideBucket, outsidePostgresUrl, outsideRedisUrl } from '../stack/outside-settings.ts';
import { generatedSecrets } from '../stack/secrets.ts';
import { clamdSetting } from './clamd-setting.ts';
import { DEFAULT_IMAGES } from './default-images.ts';

const { botToken } = botSettings.shape.telegram.shape;
const office = officeSettings.shape;
const url = z.url({ protocol: /^https?$/, error: 'expected an http or https URL' });

/** Text that `read` accepts. Its own error is dropped, as it may quote a secret. */
function readBy<T>(read: (text: string) => T, expected: string): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    try {
      return read(text);
    } catch {
      context.addIssue({ code: 'custom', message: `expected ${expected}` });
      return z.NEVER;
    }
  });
}

/** Trimming drops the byte order mark that Windows editors put first. */
const json = readBy((text): unknown => JSON.parse(text.trim()), 'JSON');
const certificate = readBy((text) => (new X509Certificate(text), text), 'a certificate in PEM');

const image = z.string().regex(/^\w[\w.:/@-]*$/, 'expected an image such as nginx:1.30');

/** The `talon:` keys of Pulumi's config, each from the text that Pulumi keeps. */
export const stackSettings = z.strictObject({
  domain: z
    .string()
    .trim()
    .toLowerCase()
    .regex(
      /^(?=.{1,253}$)([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9]$/,
      'expected a host name such as docs.example.com: no https://, port or path, and xn--… for letters outside ASCII',
    ),
  officeName: office.name,
  officeContact: office.contact,
  timeZone: office.timeZone,
  language: office.language,
  botUsername: botUsernameSetting,
  botToken,
  alertBotToken: botToken,
  alertChatId: z
    .string()
    .regex(/^-?[1-9]\d{0,15}$/, "expected a chat's number, such as -1001234567890")
    .transform(Number),
  heartbeatUrl: url.optional(),
  smtp: json.pipe(smtpSettings).optional(),
  secrets: json.pipe(generatedSecrets),
  policiesDir: z.string().min(1).optional(),
  acmeEmail: z.email('expected an email address').optional(),
  acmeDirectoryUrl: url.default(LETS_ENCRYPT),
  /** These two are checked together, against the domain. */
  certificate: z.string().optional(),
  certificateKey: z.string().optional(),
  caCertificate: certificate.optional(),
  telegramApiRoot: url.default('https://api.telegram.org'),
  localBotApi: z.stringbool('expected true or false').default(false),
  backupRepository: z.string().trim().pipe(remoteRepositorySetting).optional(),
  backupEnv: json.pipe(backupEnvSetting).default({}),
  clamd: clamdSetting.optional(),
  backupTime: backupTimeSetting.default(DEFAULT_BACKUP_TIME),
  timestampUrl: url.optional(),
  media: z.stringbool('expected true or false').default(true),
  ytDlpVersion: z
    .string()
    .regex(/^\d{4}(\.\d{1,6}){2,3}(\.dev\d+)?$/, 'expected a version on PyPI, such as 2026.12.12')
    .optional(),
  ytDlpCookies: cookieFile.optional(),
  egressProxy: upstreamProxySetting.optional(),
  images: json
    .pipe(
      z.strictObject({
        nginx: image.default(DEFAULT_IMAGES.nginx),
        postgres: image.default(DEFAULT_IMAGES.postgres),
        redis: image.default(DEFAULT_IMAGES.redis),
        prometheus: image.default(DEFAULT_IMAGES.prometheus),
        alertmanager: image.default(DEFAULT_IMAGES.alertmanager),
        node: image.default(DEFAULT_IMAGES.node),
        restic: image.default(DEFAULT_IMAGES.restic),
        base: image.optional(),
      }),
    )
    .prefault('{}'),
  issuers: wholeNumber(1, 32).optional(),
  postgresUrl: outsidePostgresUrl.optional(),
  redisUrl: outsideRedisUrl.optional(),
  redisWorkerUrl: outsideRedisUrl.optional(),
  bucket: json
    .pipe(outsideBucket)
    .transform((bucket) => bucketSettings.strip().parse(bucket))
    .optional(),
  hostMemoryMiB: wholeNumber(1_700, 4_194_304).optional(),
  hostCpus: wholeNumber(1, 1_024).optional(),
});
export type StackSettings = z.output<typeof stackSettings>;
export type SettingName = keyof StackSettings;

/** The keys that are set with `--secret`. */
export const SECRET_SETTINGS: readonly SettingName[] = [
  'botToken',
  'alertBotToken',
  'heartbeatUrl',
  'smtp',
  'secrets',
  'certificateKey',
  'backupEnv',
  'postgresUrl',
  'redisUrl',
  'redisWorkerUrl',
  'bucket',
  'ytDlpCookies',
  'egressProxy',
];
