import { z } from 'zod';
import { documentKeySetting } from '../../platform/config/settings.ts';
import { bucketSettings } from './bucket/settings.ts';

/** The settings of every service that opens the document store. */
export const STORE_SETTINGS = {
  documentsDir: z.string().min(1),
  bucket: bucketSettings.optional(),
  documentKey: documentKeySetting,
  retiredDocumentKeys: z.array(documentKeySetting).default([]),
};
