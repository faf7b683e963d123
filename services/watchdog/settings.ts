import { z } from 'zod';
import { CANARY_EVERY_MS } from '../domain/canary/canary.ts';
import { listenSettings, publicUrlSetting } from '../platform/config/settings.ts';
import { frontSettings } from '../platform/http/served-certificate.ts';
import { postgresSettings } from '../platform/postgres/database.ts';

export const watchdogSettings = z.strictObject({
  monitoring: listenSettings,
  postgres: postgresSettings,
  publicUrl: publicUrlSetting,
  front: frontSettings,
  telegram: z.strictObject({ apiRoot: z.url(), botToken: z.string().min(1) }),
  /** In PEM: what the bot uploads with the webhook, if it must. */
  certificateToUpload: z.string().optional(),
  caCertificate: z.string().optional(),
  webhookEveryMs: z.int().positive().default(10_000),
  canaryEveryMs: z.int().positive().default(CANARY_EVERY_MS),
});
export type WatchdogSettings = z.output<typeof watchdogSettings>;
