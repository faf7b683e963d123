import { findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';

/** A file that ships with the package. Works from the sources and from `dist/` alike. */
export function packagePath(...parts: string[]): string {
  const manifest = findPackageJSON(import.meta.url);
  if (manifest === undefined) throw new Error('Talon runs outside its package');
  return join(dirname(manifest), ...parts);
}
