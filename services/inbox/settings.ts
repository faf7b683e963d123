import { z } from 'zod';
import { incomingPolicy } from '../domain/incoming/policy.ts';
import { linksPolicy } from '../domain/links/policy.ts';
import { inboxPolicy } from '../domain/web-inbox/policy.ts';
import {
  botUsernameSetting,
  chatRootSetting,
  documentKeySetting,
  listenSettings,
  officeSettings,
  publicUrlSetting,
} from '../platform/config/settings.ts';
import { postgresSettings } from '../platform/postgres/database.ts';

export const inboxSettings = z.strictObject({
  listen: listenSettings,
  monitoring: listenSettings,
  postgres: postgresSettings,
  publicUrl: publicUrlSetting,
  botUsername: botUsernameSetting,
  chatRoot: chatRootSetting,
  office: officeSettings,
  /** Whether the bot has a mail server to send through. */
  hasMail: z.boolean().default(false),
  uploadsDir: z.string().min(1),
  uploadKey: documentKeySetting,
  policies: z.strictObject({ inbox: inboxPolicy, incoming: incomingPolicy, links: linksPolicy }),
});
export type InboxSettings = z.output<typeof inboxSettings>;
