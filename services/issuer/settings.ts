import { z } from 'zod';
import { bucketSettings } from '../domain/documents/bucket/settings.ts';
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
  bucket: bucketSettings.optional(),
  documentKey: documentKeySetting,
  retiredDocumentKeys: z.array(documentKeySetting).default([]),
  publicUrl: publicUrlSetting,
  botUsername: botUsernameSetting,
  office: officeSettings,
});
