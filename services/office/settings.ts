import { z } from 'zod';
import { batchesPolicy } from '../domain/batches/policy.ts';
import { documentsPolicy } from '../domain/documents/policy.ts';
import { invitationsPolicy } from '../domain/invitations/policy.ts';
import { remindersPolicy } from '../domain/reminders/policy.ts';
import { STORE_SETTINGS } from '../domain/store/settings.ts';
import {
  botUsernameSetting,
  listenSettings,
  officeSettings,
  publicUrlSetting,
} from '../platform/config/settings.ts';
import { postgresSettings } from '../platform/postgres/database.ts';
import { monitorSettings } from './status/monitors.ts';

export const officeServiceSettings = z.strictObject({
  listen: listenSettings,
  monitoring: listenSettings,
  postgres: postgresSettings,
  ...STORE_SETTINGS,
  publicUrl: publicUrlSetting,
  botUsername: botUsernameSetting,
  office: officeSettings,
  monitors: monitorSettings,
  /** How often the canary's document is checked. Without it, there is none. */
  canaryEveryMs: z.int().positive().optional(),
  policies: z.strictObject({
    batches: batchesPolicy,
    documents: documentsPolicy,
    invitations: invitationsPolicy,
    reminders: remindersPolicy,
  }),
});
