import { z } from 'zod';
import { documentsPolicy } from '../domain/documents/policy.ts';
import { incomingPolicy } from '../domain/incoming/policy.ts';
import { invitationsPolicy } from '../domain/invitations/policy.ts';
import { linksPolicy } from '../domain/links/policy.ts';
import { mediaPolicy } from '../domain/media/policy.ts';
import { noticesPolicy } from '../domain/notices/policy.ts';
import { remindersPolicy } from '../domain/reminders/policy.ts';
import { SERVING_SETTINGS } from '../domain/serving-settings.ts';
import { endpointRules } from '../domain/subscriptions/settings.ts';
import { inboxPolicy } from '../domain/web-inbox/policy.ts';
import { frontSettings } from '../platform/http/served-certificate.ts';
import { smtpSettings } from '../platform/mail/settings.ts';

export const botSettings = z.strictObject({
  ...SERVING_SETTINGS,
  /** Without it media is switched off, whatever its policy says. */
  redisUrl: z.url({ protocol: /^redis$/ }).optional(),
  spoolDir: z.string().min(1),
  workerSpoolDirs: z.array(z.string().min(1)),
  keepFree: documentsPolicy.shape.keepFree,
  maxDocumentSize: documentsPolicy.shape.maxSize,
  telegram: z.strictObject({
    apiRoot: z.url({ protocol: /^https?$/ }),
    /** Whether `apiRoot` is a local Bot API server, which takes larger files. */
    isLocal: z.boolean().default(false),
    botToken: z.string().regex(/^\d+:[\w-]+$/, "expected a token from Telegram's BotFather"),
    webhookSecret: z.string().regex(/^[\w-]{16,256}$/, 'expected 16 to 256 of A-Z a-z 0-9 _ -'),
    /** In PEM, for a certificate that no public CA has signed. */
    certificateToUpload: z.string().optional(),
  }),
  smtp: smtpSettings.optional(),
  endpointRules,
  front: frontSettings,
  caCertificate: z.string().optional(),
  /** False lifts Telegram's rates and the per-account flood limit, for load tests. */
  paced: z.boolean().default(true),
  policies: z.strictObject({
    links: linksPolicy,
    inbox: inboxPolicy,
    incoming: incomingPolicy,
    invitations: invitationsPolicy,
    notices: noticesPolicy,
    reminders: remindersPolicy,
    media: mediaPolicy,
  }),
});
export type BotSettings = z.output<typeof botSettings>;
