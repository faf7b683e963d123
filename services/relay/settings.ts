import { z } from 'zod';
import { listenSettings } from '../platform/config/settings.ts';

export const relaySettings = z.strictObject({
  listen: listenSettings,
  monitoring: listenSettings,
  target: z.strictObject({ host: z.string(), port: z.int(), servername: z.string().optional() }),
});
