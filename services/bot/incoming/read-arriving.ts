import type { Message } from 'grammy/types';
import type { ArrivingFile } from '../../domain/incoming/arrivals.ts';
import { incomingName, incomingNote } from '../../domain/incoming/incoming-text.ts';
import { attachment } from '../staff/read-file.ts';

export const CLIENT_ATTACHMENTS = [
  'message:document',
  'message:photo',
  'message:video',
  'message:audio',
] as const;

/** Telegram gives a photo no name. The message's number keeps an album's apart and in order. */
function madeUpName({ photo, video, message_id }: Message, date: string): string {
  const [kind, extension] = photo ? ['photo', '.jpg'] : video ? ['video', '.mp4'] : ['file', ''];
  return `${kind}-${date}-${message_id}${extension}`;
}

/** `date` is the office's, as in `2027-01-31`. Undefined for a message that has no file after all. */
export function readArriving(
  message: Message,
  accountId: number,
  date: string,
): ArrivingFile | undefined {
  const { document, photo, video, audio, caption } = message;
  // A photo comes in several sizes, the largest last.
  const { data: file } = attachment.safeParse(
    document ?? video ?? audio ?? (Array.isArray(photo) && photo.at(-1)),
  );
  if (!file) return undefined;
  return {
    accountId,
    messageId: message.message_id,
    album: message.media_group_id ?? null,
    fileId: file.file_id,
    name: incomingName(
      typeof file.file_name === 'string' ? file.file_name : madeUpName(message, date),
    ),
    sizeBytes: file.file_size ?? null,
    caption: incomingNote(caption ?? ''),
  };
}
