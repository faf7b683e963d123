import { z } from 'zod';
import { SERVING_SETTINGS } from '../domain/serving-settings.ts';

export const issuerSettings = z.strictObject({
  ...SERVING_SETTINGS,
  /** Followed by `/<bot>`, it opens the chat with the bot. */
  chatRoot: z.url({ protocol: /^https?$/ }).default('https://t.me'),
});
