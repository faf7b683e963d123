import { z } from 'zod';
import { SERVING_SETTINGS } from '../domain/serving-settings.ts';
import { chatRootSetting } from '../platform/config/settings.ts';

export const issuerSettings = z.strictObject({
  ...SERVING_SETTINGS,
  chatRoot: chatRootSetting,
});
