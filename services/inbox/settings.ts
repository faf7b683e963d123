import { z } from 'zod';
import { linksPolicy } from '../domain/links/policy.ts';
import { inboxPolicy } from '../domain/web-inbox/policy.ts';
import {
  botUsernameSetting,
  chatRootSetting,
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
  policies: z.strictObject({ inbox: inboxPolicy, links: linksPolicy }),
});
export type InboxSettings = z.output<typeof inboxSettings>;
