import { createHmac, randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { BucketSettings } from '../../services/domain/store/bucket/settings.ts';
import { journalSettings } from '../../services/keeper/journal/settings.ts';
import { documentKeySetting } from '../../services/platform/config/settings.ts';
import type { SmtpSettings } from '../../services/platform/mail/settings.ts';
import { mintSecret, SECRET_PATTERN } from '../../services/platform/secrets.ts';
import type { OwnCertificate } from './own-certificate.ts';

/** Letters and digits only, so that a password needs no quoting in a URL or a config file. */
const secret = z.string().regex(SECRET_PATTERN, 'expected 32 letters and digits');

/** Kept in hex, as the services are given it. */
const documentKey = documentKeySetting.in;

/** What the appliance makes up for itself, once. A target keeps it. */
export const generatedSecrets = z.object({
  documentKey,
  /** Earlier document keys. They only unwrap: rows not yet rewrapped, and those of old backups. */
  retiredDocumentKeys: z.array(documentKey).default([]),
  /** The seed of the key that signs the journal. Read it with `journalKeyOf`. */
  journalKey: journalSettings.shape.key.optional(),
  webhookSecret: secret,
  redisPassword: secret,
  resticPassword: secret,
  postgresPasswords: z.object({
    talon: secret,
    talon_issuer: secret,
    talon_bot: secret,
    talon_office: secret,
    talon_watchdog: secret,
  }),
});
export type GeneratedSecrets = z.output<typeof generatedSecrets>;

export interface Secrets extends GeneratedSecrets {
  botToken: string;
  /** Of the separate bot that writes to on-call. */
  alertBotToken: string;
  /** An outside monitor, which is called every minute while alerts can be delivered. */
  heartbeatUrl?: string;
  /** The mail server. Without it, e-mail is no channel. */
  smtp?: SmtpSettings;
  /** An HTTP proxy through which the egress guard reaches what it has cleared. */
  egressProxy?: string;
  /** The credentials of `Deployment.backupRepository`, as restic's variables. */
  backupEnv?: Record<string, string>;
  /** A Netscape cookie file, for sites that show videos only to those who have signed in. */
  ytDlpCookies?: string;
  /** An outside Postgres, as its owner. The other roles keep their generated passwords. */
  postgresUrl?: string;
  /** An outside Redis: as the bot's user, and as one who may touch the queues alone. */
  redis?: { url: string; workerUrl: string };
  /** Where new documents go, in place of the volume `documents`. */
  bucket?: BucketSettings;
  /** The operator's own, in PEM. Without it or `Deployment.acme`, nginx speaks plain HTTP. */
  tls?: OwnCertificate;
}

export function generateSecrets(): GeneratedSecrets {
  return {
    documentKey: randomBytes(32).toString('hex'),
    retiredDocumentKeys: [],
    journalKey: randomBytes(32).toString('hex'),
    webhookSecret: mintSecret(),
    redisPassword: mintSecret(),
    resticPassword: mintSecret(),
    postgresPasswords: {
      talon: mintSecret(),
      talon_issuer: mintSecret(),
      talon_bot: mintSecret(),
      talon_office: mintSecret(),
      talon_watchdog: mintSecret(),
    },
  };
}

/** An earlier version's secrets lack it until the installer has run, and `pulumi up` cannot add it. */
export function journalKeyOf({
  journalKey,
  resticPassword,
  documentKey,
}: GeneratedSecrets): string {
  return (
    journalKey ??
    createHmac('sha256', resticPassword).update(`journal ${documentKey}`).digest('hex')
  );
}

/** Adds the secrets that an earlier version did not have. Nothing present is replaced. */
export function withMissingSecrets<Kept extends { postgresPasswords?: object | undefined }>(
  kept: Kept,
): Kept & GeneratedSecrets {
  const fresh = generateSecrets();
  const postgresPasswords = { ...fresh.postgresPasswords, ...kept.postgresPasswords };
  const complete = { ...fresh, ...kept, postgresPasswords };
  // The keeper may already have signed with the derived key.
  const isDerived = !('journalKey' in kept) && 'resticPassword' in kept && 'documentKey' in kept;
  if (!isDerived) return complete;
  return { ...complete, journalKey: journalKeyOf({ ...complete, journalKey: undefined }) };
}
