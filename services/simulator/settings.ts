import { z } from 'zod';
import {
  botUsernameSetting,
  listenSettings,
  publicUrlSetting,
} from '../platform/config/settings.ts';

const botIdentity = z.strictObject({
  token: z.string().regex(/^\d+:[\w-]+$/, 'expected a token such as 123456:secret'),
  username: botUsernameSetting,
});
export type BotIdentity = z.output<typeof botIdentity>;

const sampleSite = z.strictObject({
  listen: z.strictObject({ host: z.string().min(1), port: z.int() }),
  /** Where the generated media are kept. */
  cacheDir: z.string().min(1),
  ffmpeg: z.string().min(1),
});
export type SampleSiteSettings = z.output<typeof sampleSite>;

const mailServer = z.strictObject({
  listen: sampleSite.shape.listen,
  /** In PEM. */
  tls: z.strictObject({ certificate: z.string(), key: z.string() }),
  user: z.string(),
  password: z.string(),
});
export type MailServerSettings = z.output<typeof mailServer>;

export const simulatorSettings = z.strictObject({
  listen: listenSettings,
  monitoring: listenSettings,
  publicUrl: publicUrlSetting,
  bot: botIdentity,
  alertBot: botIdentity,
  /** False lifts Telegram's rates, for load tests. */
  paced: z.boolean().default(true),
  /** PEM of a self-signed `publicUrl`. */
  caCertificate: z.string().optional(),
  /** Without it, a restart forgets the webhook and who has started the bot. */
  stateFile: z.string().min(1).optional(),
  sampleSite: sampleSite.optional(),
  mailServer: mailServer.optional(),
});
export type SimulatorSettings = z.output<typeof simulatorSettings>;
