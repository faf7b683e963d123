import type { Message, PhotoSize } from 'grammy/types';
import { lookup } from 'mime-types';
import type { Bot } from '../telegram/bot.ts';
import {
  MAX_DOWNLOAD_BYTES,
  MAX_UPLOAD_BYTES,
  uniqueIdOf,
  type StoredFile,
} from '../telegram/files.ts';
import { Refusal } from '../telegram/refusal.ts';
import { readCaption } from './formatted-text.ts';
import { send } from './message-methods.ts';
import type { Method, Parameters } from './parameters.ts';

type Kind = 'video' | 'audio' | 'document';

const MAX_THUMBNAIL_BYTES = 200_000;
const THUMBNAIL_SIDE = 320;

/** As with a bot's large files at Telegram, nothing is measured: these are what the bot said. */
const FACTS: Record<Kind, (parameters: Parameters) => object> = {
  video: (parameters) => ({
    width: parameters.integer('width') ?? 0,
    height: parameters.integer('height') ?? 0,
    duration: parameters.integer('duration') ?? 0,
  }),
  audio: (parameters) => ({
    duration: parameters.integer('duration') ?? 0,
    title: parameters.text('title') || undefined,
    performer: parameters.text('performer') || undefined,
  }),
  document: () => ({}),
};

/** Telegram drops a thumbnail that it does not like, and says nothing. */
async function readThumbnail({ files }: Bot, file?: File): Promise<PhotoSize | undefined> {
  if (!file || file.size > MAX_THUMBNAIL_BYTES) return undefined;
  const bytes = Buffer.from(await file.arrayBuffer());
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return undefined;
  const size = { width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE };
  return { ...files.add({ bytes, mediaType: 'image/jpeg' }), ...size };
}

async function readFile(bot: Bot, parameters: Parameters, kind: Kind): Promise<Partial<Message>> {
  const upload = parameters.file(kind);
  if (!upload) {
    const fileId = parameters.text(kind);
    if (fileId === '') throw Refusal.badRequest(`there is no ${kind} in the request`);
    const known = bot.files.find(fileId)?.content;
    if (!known?.[kind]) throw Refusal.badRequest('wrong file identifier/HTTP URL specified');
    return known;
  }
  if (upload.size === 0) throw Refusal.badRequest('file must be non-empty');
  if (upload.size > MAX_UPLOAD_BYTES) throw Refusal.tooLarge();
  const mediaType = lookup(upload.name) || 'application/octet-stream';
  const stored: StoredFile = { bytes: Buffer.from(await upload.arrayBuffer()), mediaType };
  stored.content = {
    [kind]: {
      ...FACTS[kind](parameters),
      file_name: upload.name,
      mime_type: mediaType,
      thumbnail: await readThumbnail(bot, parameters.file('thumbnail')),
      ...bot.files.add(stored),
    },
  };
  return stored.content;
}

const sendFile =
  (kind: Kind): Method =>
  async (bot, parameters) => {
    const caption = readCaption(parameters);
    return send(bot, parameters, { ...(await readFile(bot, parameters, kind)), ...caption });
  };

/** Like Telegram's, the path has neither the file's name nor its type. */
const getFile: Method = ({ files }, parameters) => {
  const file_id = parameters.text('file_id');
  const file_size = files.find(file_id)?.bytes.length;
  if (file_size === undefined) throw Refusal.badRequest('invalid file_id');
  if (file_size > MAX_DOWNLOAD_BYTES) throw Refusal.badRequest('file is too big');
  const file_unique_id = uniqueIdOf(file_id);
  return { file_id, file_unique_id, file_size, file_path: `documents/${file_id}` };
};

export const fileMethods: Record<string, Method> = {
  getFile,
  sendVideo: sendFile('video'),
  sendAudio: sendFile('audio'),
  sendDocument: sendFile('document'),
};
