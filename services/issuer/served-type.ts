import type { Device } from '../platform/http/device.ts';

/** Types that a browser can at most display. Never add HTML, SVG, XML, a script or a program. */
const INERT_TYPES = new Set(
  Object.entries({
    application: [
      'pdf',
      'rtf',
      'msword',
      'vnd.ms-excel',
      'vnd.ms-powerpoint',
      'vnd.openxmlformats-officedocument.wordprocessingml.document',
      'vnd.openxmlformats-officedocument.spreadsheetml.sheet',
      'vnd.openxmlformats-officedocument.presentationml.presentation',
      'vnd.oasis.opendocument.text',
      'vnd.oasis.opendocument.spreadsheet',
      'vnd.oasis.opendocument.presentation',
      'zip',
      'vnd.rar',
      'x-7z-compressed',
    ],
    text: ['plain', 'csv'],
    image: ['jpeg', 'png', 'gif', 'webp', 'heic', 'tiff', 'bmp'],
    audio: ['mpeg', 'mp4', 'ogg', 'wav', 'flac', 'x-flac'],
    video: ['mp4', 'webm', 'quicktime', 'x-matroska'],
  }).flatMap(([type, subtypes]) => subtypes.map((subtype) => `${type}/${subtype}`)),
);

/**
 * Android opens a finished download by its Content-Type, so it needs the true one. Telegram for iOS
 * would show a file of a known type instead of saving it, and other browsers go by the name.
 */
export function servedType(mediaType: string, device: Device): string {
  const isTold = device === 'android' && INERT_TYPES.has(mediaType);
  return isTold ? mediaType : 'application/octet-stream';
}
