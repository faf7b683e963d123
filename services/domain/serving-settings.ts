import {
  botUsernameSetting,
  listenSettings,
  officeSettings,
  publicUrlSetting,
} from '../platform/config/settings.ts';
import { postgresSettings } from '../platform/postgres/database.ts';
import { STORE_SETTINGS } from './store/settings.ts';

/** What each service behind nginx is given: the issuer, the bot and the office. */
export const SERVING_SETTINGS = {
  listen: listenSettings,
  monitoring: listenSettings,
  postgres: postgresSettings,
  ...STORE_SETTINGS,
  publicUrl: publicUrlSetting,
  botUsername: botUsernameSetting,
  office: officeSettings,
};
