import type { Message } from 'grammy/types';
import { z } from 'zod';
import { documentName } from '../../domain/documents/document-name.ts';
import { mediaTypeOf } from '../../domain/documents/media-type.ts';
import type { DraftFile } from '../../domain/drafts/drafts.ts';
import type { Reader } from '../reader.ts';
import { STAFF_WORDING } from './wording.ts';

const attachment = z.object({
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

/** The file in a message, or the words that refuse it. Telegram calls any sound file `audio`. */
export function readFile(
  { words: inLanguage, formats }: Reader,
  message: Message,
  { limitMegabytes, maxSize }: { limitMegabytes: number; maxSize: number },
): DraftFile | string {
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
  return { fileId: file.file_id, name, mediaType: file.mime_type ?? mediaTypeOf(name), sizeBytes };
}
