import { z } from 'zod';
import { STORE_SETTINGS } from '../domain/documents/store-settings.ts';
import { postgresSettings } from '../platform/postgres.ts';
import {
  botUsernameSetting,
  listenSettings,
  officeSettings,
  publicUrlSetting,
} from '../platform/settings.ts';

export const issuerSettings = z.strictObject({
  listen: listenSettings,
  monitoring: listenSettings,
  postgres: postgresSettings,
  ...STORE_SETTINGS,
  publicUrl: publicUrlSetting,
  botUsername: botUsernameSetting,
  office: officeSettings,
});
