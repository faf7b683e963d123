import { Api } from 'grammy';
import { UploadRefusedError, type UploadBody } from '../../domain/documents/upload-limits.ts';
import { botApiOptions } from '../../platform/telegram/api.ts';
import type { BotSettings } from '../settings.ts';

const CLOUD = { megabytes: 20, deadlineSeconds: 120 };
/** A local server answers `getFile` only once it has the whole file itself. */
const LOCAL = { megabytes: 2_000, deadlineSeconds: 900 };

export const telegramLimits = ({ isLocal }: { isLocal: boolean }): typeof CLOUD =>
  isLocal ? LOCAL : CLOUD;

export interface TelegramFiles {
  /** In Telegram's megabytes, which are 2^20 bytes. */
  limitMegabytes: number;
  /** The error of a failed fetch is dropped whole: it may quote the URL, and so the bot token. */
  open(fileId: string, sizeBytes: number | null, done: AbortSignal): Promise<UploadBody | null>;
}

async function* chunksOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } catch {
    throw new UploadRefusedError('cut-short');
  }
}

export function telegramFiles({
  apiRoot,
  botToken,
  isLocal,
}: BotSettings['telegram']): TelegramFiles {
  const { megabytes, deadlineSeconds } = telegramLimits({ isLocal });
  const options = { ...botApiOptions(apiRoot), timeoutSeconds: deadlineSeconds };
  const api = new Api(botToken, options);
  return {
    limitMegabytes: megabytes,
    async open(fileId, sizeBytes, done) {
      try {
        const { file_path = '', file_size } = await api.getFile(fileId);
        // A local server gives a path on its own disk, through a folder named after the token.
        const path = file_path.split(`/${botToken}/`).at(-1)!;
        const { ok, body } = await fetch(`${options.apiRoot}/file/bot${botToken}/${path}`, {
          redirect: 'error',
          signal: AbortSignal.any([done, AbortSignal.timeout(deadlineSeconds * 1000)]),
        });
        if (!ok || !body) return null;
        return { chunks: chunksOf(body), declaredBytes: file_size ?? sizeBytes ?? undefined };
      } catch {
        return null;
      }
    },
  };
}
