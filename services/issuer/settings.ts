import { z } from 'zod';
import { postgresSettings } from '../platform/postgres.ts';
import {
  botUsernameSetting,
  documentKeySetting,
  listenSettings,
  officeSettings,
  publicUrlSetting,
} from '../platform/settings.ts';

export const issuerSettings = z.strictObject({
  listen: listenSettings,
  monitoring: listenSettings,
  postgres: postgresSettings,
  documentsDir: z.string().min(1),
  documentKey: documentKeySetting,
  retiredDocumentKeys: z.array(documentKeySetting).default([]),
  publicUrl: publicUrlSetting,
  botUsername: botUsernameSetting,
  office: officeSettings,
});
