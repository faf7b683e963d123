import type { Message } from 'grammy/types';
import { z } from 'zod';
import { documentName } from '../../domain/documents/document-name.ts';
import { mediaTypeOf } from '../../domain/documents/media-type.ts';
import type { Arrival } from '../../domain/drafts/open-draft.ts';
import type { Reader } from '../reader.ts';
import { storable } from '../user-text.ts';
import { STAFF_WORDING } from './wording.ts';

export const attachment = z.object({
  file_id: z.string().regex(/^[!-~]{1,1000}$/),
  file_name: z.unknown().optional(),
  mime_type: z
    .string()
    .regex(/^[\w.+-]{1,127}\/[\w.+-]{1,127}$/)
    // An app that does not know the type says this. The name may tell more.
    .refine((type) => type !== 'application/octet-stream')
    .optional()
    .catch(undefined),
  file_size: z.int().min(0).optional().catch(undefined),
});

/** A forwarded file's caption is somebody else's, and was not written for the client. */
export function readCaption({ caption = '', forward_origin }: Message): string | null {
  return forward_origin ? null : caption.split('\n').map(storable).join('\n').trim() || null;
}

/** The file in a message, or the words that refuse it. Telegram calls any sound file `audio`. */
export function readFile(
  { words: inLanguage, formats }: Reader,
  message: Message,
  { limitMegabytes, maxSize }: { limitMegabytes: number; maxSize: number },
): Arrival['file'] | string {
  const words = inLanguage(STAFF_WORDING);
  const { data: file } = attachment.safeParse(message.document ?? message.audio);
  if (!file) return words.asFile;
  const sizeBytes = file.file_size ?? null;
  if (sizeBytes === 0) return words.empty;
  if (sizeBytes && sizeBytes > maxSize) return words.overOffice(formats.size(maxSize));
  if (sizeBytes && sizeBytes > limitMegabytes * 2 ** 20) {
    return words.overTelegram(formats.size(sizeBytes), limitMegabytes);
  }
  const { data: name } = documentName.safeParse(file.file_name);
  if (name === undefined) return words.badName;
  return {
    messageId: message.message_id,
    fileId: file.file_id,
    name,
    mediaType: file.mime_type ?? mediaTypeOf(name),
    sizeBytes,
  };
}
