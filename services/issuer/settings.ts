import { z } from 'zod';
import { STORE_SETTINGS } from '../domain/store/settings.ts';
import {
  botUsernameSetting,
  listenSettings,
  officeSettings,
  publicUrlSetting,
} from '../platform/config/settings.ts';
import { postgresSettings } from '../platform/postgres/database.ts';

export const issuerSettings = z.strictObject({
  listen: listenSettings,
  monitoring: listenSettings,
  postgres: postgresSettings,
  ...STORE_SETTINGS,
  publicUrl: publicUrlSetting,
  botUsername: botUsernameSetting,
  office: officeSettings,
});
