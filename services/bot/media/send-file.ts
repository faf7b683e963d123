import { GrammyError, InputFile, type Api } from 'grammy';
import type { Message, MessageEntity } from 'grammy/types';
import { findCached, forgetCached, keepCached, touchCached } from '../../domain/media/cache.ts';
import { THUMBNAIL_FILE, type JobResult } from '../../domain/media/job.ts';
import type { MediaRequest } from '../../domain/media/media-requests.ts';
import { MAX_THUMBNAIL_BYTES } from '../../domain/media/spool-collection.ts';
import { openSpoolFile, type SpoolFile } from '../../domain/media/spool.ts';
import { verbatim } from '../message.ts';
import type { MediaParts } from './parts.ts';
import { closeDelivered } from './status.ts';

export type Done = Extract<JobResult, { kind: 'done' }>;

/** At up to four bytes each, they leave room for the ending within 255. */
const MAX_NAME_LETTERS = 60;

const captionOf = ({ performer, title }: Done): string =>
  [performer, title].filter(Boolean).join(' – ');

/** Safe in a header, which grammY does not quote, and on any disk. */
export function fileNameOf(done: Done): string {
  const words = captionOf(done).replace(/[^\p{L}\p{M}\p{N}()–-]+/gu, ' ');
  return `${[...words].slice(0, MAX_NAME_LETTERS).join('').trim() || 'media'}.${done.format}`;
}

function captioned(
  { captions }: MediaRequest,
  caption: string,
): { caption?: string; caption_entities?: MessageEntity[] } {
  return captions && caption ? { caption, caption_entities: verbatim(caption).entities } : {};
}

const isRefusal = (error: unknown): boolean =>
  error instanceof GrammyError && [400, 413].includes(error.error_code);

/** Answers the request with a file that Telegram already has. False if it has none any more. */
export async function sendCached(
  parts: MediaParts,
  api: Api,
  request: MediaRequest,
): Promise<boolean> {
  const { database, policy } = parts;
  const { key } = request.wanted;
  const cached = await findCached(database, key, policy.cache);
  if (!cached) return false;
  const method = ({ video: 'sendVideo', audio: 'sendAudio', document: 'sendDocument' } as const)[
    cached.kind
  ];
  try {
    await api[method](request.telegramId, cached.fileId, captioned(request, cached.caption));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await forgetCached(database, key, cached.fileId);
    return false;
  }
  await closeDelivered(parts, api, request);
  if (request.fetchId === null) parts.metrics.cacheHits.inc();
  await touchCached(database, key);
  return true;
}

async function upload(
  parts: MediaParts,
  request: MediaRequest,
  done: Done,
  file: SpoolFile,
): Promise<Message> {
  const place = { jobId: request.jobId!, name: THUMBNAIL_FILE, maxBytes: MAX_THUMBNAIL_BYTES };
  const opened = done.hasThumbnail ? await openSpoolFile(parts.spoolDir, place) : 'missing';
  await using picture = typeof opened === 'string' ? undefined : opened;
  const content = new InputFile(() => file.read(), fileNameOf(done));
  const common = {
    ...captioned(request, captionOf(done)),
    duration: Math.round(done.durationSeconds),
    thumbnail: picture && new InputFile(() => picture.read(), THUMBNAIL_FILE),
  };
  return done.format === 'mp4'
    ? await parts.uploads.sendVideo(request.telegramId, content, {
        ...common,
        width: done.width ?? undefined,
        height: done.height ?? undefined,
        supports_streaming: true,
      })
    : await parts.uploads.sendAudio(request.telegramId, content, {
        ...common,
        title: done.title,
        performer: done.performer ?? undefined,
      });
}

/** Answers the request with the result itself. False if Telegram will not take it. */
export async function sendResult(
  parts: MediaParts,
  request: MediaRequest,
  done: Done,
  file: SpoolFile,
): Promise<boolean> {
  let message: Message;
  try {
    message = await upload(parts, request, done, file);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    parts.log.warn({ error }, 'Telegram refused a file');
    return false;
  }
  // Telegram decides what it got: a silent video comes back as an animation, which is a document.
  const kind = (['video', 'audio', 'document'] as const).find((field) => message[field]);
  try {
    if (kind) {
      const cached = { kind, fileId: message[kind]!.file_id, caption: captionOf(done) };
      await keepCached(parts.database, request.wanted.key, cached, parts.policy.cache);
    }
  } finally {
    await closeDelivered(parts, parts.api, request);
  }
  return true;
}
