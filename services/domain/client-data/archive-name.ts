import { extname } from 'node:path';

const MAX_NAME_BYTES = 200;
const MAX_EXTENSION_LENGTH = 12;

/**
 * A name that unpacks on Windows, macOS and Linux. The number keeps namesakes apart, and keeps the
 * name from being a device's (`CON`), a hidden file's or an option.
 */
export function archiveName(number: number, name: string): string {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]/gu, '_').replace(/[. ]$/, '_');
  const extension = extname(plain).length <= MAX_EXTENSION_LENGTH ? extname(plain) : '';
  const stem = [
    ...`${String(number).padStart(4, '0')} ${plain}`.slice(0, -extension.length || undefined),
  ];
  while (Buffer.byteLength(stem.join('') + extension) > MAX_NAME_BYTES) stem.pop();
  return (stem.join('') + extension).replace(/[. ]$/, '_');
}
