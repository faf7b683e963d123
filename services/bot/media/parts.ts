import { Api, type Transformer } from 'grammy';
import { Registry } from 'prom-client';
import type { Intake } from '../../domain/documents/add-document.ts';
import type { LinkTerms } from '../../domain/links/policy.ts';
import type { MediaPolicy } from '../../domain/media/policy.ts';
import type { Spools } from '../../domain/media/spool-collection.ts';
import type { BlobStore } from '../../domain/store/blob-store.ts';
import { createDocumentStore } from '../../domain/store/encryption/encrypted-store.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { Logger } from '../../platform/service/logging.ts';
import { createWakeUp, type WakeUp } from '../../platform/service/wake-up.ts';
import { botApiOptions, ignoreHarmlessRefusals } from '../../platform/telegram/api.ts';
import type { Pacer } from '../../platform/telegram/pacer.ts';
import type { ReaderOf } from '../reader.ts';
import type { BotSettings } from '../settings.ts';
import type { Jobs } from './jobs.ts';
import { createMediaMetrics, type MediaMetrics } from './metrics.ts';

const CLOUD_LIMIT_BYTES = 50e6;
const LOCAL_LIMIT_BYTES = 2_000e6;
/** A local server answers only once it has passed the file on to Telegram. */
const UPLOAD_TIMEOUT_SECONDS = { cloud: 300, local: 1_800 };

/** All that the bot's side of media works with. */
export interface MediaParts extends Intake, Spools {
  policy: MediaPolicy;
  terms: LinkTerms;
  publicUrl: string;
  /** The largest file that Telegram takes. */
  fitBytes: number;
  /** None while media is switched off. Requests and files from before are still seen to their end. */
  jobs?: Jobs;
  /** For what is not a reply: each call waits for room in Telegram's rates. */
  api: Api;
  /** The same, with time to send a file. */
  uploads: Api;
  pacer: Pacer;
  wakeUp: WakeUp;
  readerOf: ReaderOf;
  metrics: MediaMetrics;
  log: Logger;
}

/**
 * When no turn comes soon, the call ends as Telegram would end it. Only Telegram's own 429 pauses
 * the pacer, since a pause holds up notices about documents too.
 */
function inTurns(pacer: Pacer): Transformer {
  const { signal: never } = new AbortController();
  return async (call, method, payload, signal) => {
    const { chat_id: chatId } = payload as { chat_id: number };
    if (method === 'deleteMessage' || (await pacer.turn(chatId, never))) {
      return pacer.heed(chatId, await call(method, payload, signal));
    }
    const parameters = { retry_after: pacer.waitMs(chatId) / 1000 };
    return { ok: false, error_code: 429, description: 'Too Many Requests', parameters };
  };
}

export async function createMediaParts(parts: {
  settings: BotSettings;
  database: Database;
  blobs: BlobStore;
  pacer: Pacer;
  readerOf: ReaderOf;
  registry: Registry;
  log: Logger;
}): Promise<MediaParts> {
  const { settings, database, blobs, pacer, readerOf, registry, log } = parts;
  const { policies, redisUrl, telegram, documentKey, retiredDocumentKeys } = settings;
  const policy: MediaPolicy = redisUrl ? policies.media : { ...policies.media, who: 'nobody' };
  const { maxSize } = policy;
  const storePolicy = { version: 1, maxSize, keepFree: settings.keepFree } as const;

  function botApi(options: { timeoutSeconds?: number } = {}): Api {
    const api = new Api(telegram.botToken, { ...botApiOptions(telegram.apiRoot), ...options });
    api.config.use(ignoreHarmlessRefusals, inTurns(pacer));
    return api;
  }

  return {
    database,
    store: createDocumentStore({ blobs, documentKey, retiredDocumentKeys }),
    limits: { policy: storePolicy, freeBytes: () => blobs.freeBytes() },
    policy,
    terms: policies.links,
    publicUrl: settings.publicUrl,
    spoolDir: settings.spoolDir,
    workerSpoolDirs: settings.workerSpoolDirs,
    fitBytes: telegram.isLocal ? LOCAL_LIMIT_BYTES : CLOUD_LIMIT_BYTES,
    jobs: redisUrl ? (await import('./jobs.ts')).connectJobs(redisUrl, policy) : undefined,
    api: botApi(),
    uploads: botApi({
      timeoutSeconds: UPLOAD_TIMEOUT_SECONDS[telegram.isLocal ? 'local' : 'cloud'],
    }),
    pacer,
    wakeUp: createWakeUp(),
    readerOf,
    // Without media, into a registry that nobody scrapes.
    metrics: createMediaMetrics(redisUrl ? registry : new Registry(), policy),
    log,
  };
}
