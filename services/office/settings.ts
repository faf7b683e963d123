import { z } from 'zod';
import { batchesPolicy } from '../domain/batches/policy.ts';
import { documentsPolicy } from '../domain/documents/policy.ts';
import { invitationsPolicy } from '../domain/invitations/policy.ts';
import { remindersPolicy } from '../domain/reminders/policy.ts';
import { SERVING_SETTINGS } from '../domain/serving-settings.ts';
import { endpointRules } from '../domain/subscriptions/settings.ts';
import { inboxPolicy } from '../domain/web-inbox/policy.ts';
import { chatRootSetting } from '../platform/config/settings.ts';
import { monitorSettings } from './status/monitors.ts';

export const officeServiceSettings = z.strictObject({
  ...SERVING_SETTINGS,
  chatRoot: chatRootSetting,
  endpointRules,
  /** Whether the bot has a mail server to send through. */
  hasMail: z.boolean().default(false),
  hasScanner: z.boolean().default(false),
  /** Where the web inbox leaves clients' uploads. */
  uploadsDir: z.string().min(1),
  monitors: monitorSettings,
  /** How often the canary's document is checked. Without it, there is none. */
  canaryEveryMs: z.int().positive().optional(),
  policies: z.strictObject({
    batches: batchesPolicy,
    documents: documentsPolicy,
    inbox: inboxPolicy,
    invitations: invitationsPolicy,
    reminders: remindersPolicy,
  }),
});
