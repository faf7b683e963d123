import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { basename, join } from 'node:path';
import { packagePath } from '../../platform/package-path.ts';
import { at } from './page.ts';

export interface Assets {
  files: Map<string, Buffer>;
  /** It changes with any file, so browsers may keep each for good. */
  url(name: string): string;
}

/** Modules of the server and the CLI that the pages' scripts import too, as `./<name>`. */
const SHARED_MODULES = {
  'browser-upload.js': pathToFileURL(
    packagePath('services/domain/uploads/assets/browser-upload.js'),
  ).href,
  'in-parallel.js': '../../platform/in-parallel.js',
  'p-map.js': 'p-map',
  'scopes.js': '../../domain/matching/scopes.js',
  'signatures.js': '../../domain/documents/signatures.js',
  'tus.js': 'tus-js-client/dist/tus.min.js',
  ...Object.fromEntries(
    ['sha2.js', '_md.js', '_u64.js', 'utils.js'].map((name) => [
      name,
      new URL(name, import.meta.resolve('@noble/hashes/sha2.js')).href,
    ]),
  ),
  'upload-files.js': '../../domain/batches/upload-files.js',
};

/** All assets are served from one folder, so the module's imports are pointed there. */
function readModule(specifier: string): Buffer {
  const source = readFileSync(new URL(import.meta.resolve(specifier)), 'utf8');
  const point = (_: string, path: string): string => `from './${basename(path, '.js')}.js';`;
  return Buffer.from(source.replace(/\bfrom ?['"]([\w./@-]+)['"];/g, point));
}

export function loadAssets(): Assets {
  const folder = packagePath('services/office/console/assets');
  const files = new Map<string, Buffer>(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
  );
  for (const [name, specifier] of Object.entries(SHARED_MODULES)) {
    files.set(name, readModule(specifier));
  }
  const version = hash('sha256', Buffer.concat([...files.values()])).slice(0, 12);
  return { files, url: (name) => at`/assets/${version}/${name}` };
}
