import { readFileSync } from 'node:fs';
import { packagePath } from '../../platform/package-path.ts';

/**
 * The web inbox's only script. It is inline, and nginx allows it by its hash, so that a broken inbox
 * could run no other on the console's origin.
 */
export function uploadScript(): string {
  const library = readFileSync(
    new URL(import.meta.resolve('tus-js-client/dist/tus.min.js')),
    'utf8',
  ).replace(/^\/\/# sourceMappingURL=.*/m, '');
  const own = [
    'services/domain/uploads/assets/browser-upload.js',
    'services/inbox/assets/send-files.js',
  ]
    .map((path) => readFileSync(packagePath(path), 'utf8').replace(/^export /m, ''))
    .join('\n');
  return `${library}\n{\n${own}}`;
}
