import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { basename, join } from 'node:path';
import { packagePath } from '../../platform/package-path.ts';
import { at } from './page.ts';

export interface Assets {
  open: (name: string) => Buffer | Readable | undefined;
  /** It changes with any file, so browsers may keep each for good. */
  url: (name: string) => string;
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

/** The paths of a folder's files, by name. */
function filesIn(folder: string): Map<string, string> {
  const entries = readdirSync(packagePath(folder), { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return new Map(files.map(({ name, parentPath }) => [name, join(parentPath, name)]));
}

export function loadAssets(): Assets {
  const folder = 'services/office/console/assets';
  const files = new Map<string, Buffer>();
  for (const [name, path] of filesIn(folder)) files.set(name, readFileSync(path));
  for (const [name, specifier] of Object.entries(SHARED_MODULES)) {
    files.set(name, readModule(specifier));
  }
  // The guide's pictures are seldom asked for, so they stay on disk.
  const pictures = filesIn(`${folder}/guide`);

  const digest = createHash('sha256');
  for (const file of files.values()) digest.update(file);
  for (const path of pictures.values()) digest.update(readFileSync(path));
  const version = digest.digest('hex').slice(0, 12);
  return {
    open: (name) => (pictures.has(name) ? createReadStream(pictures.get(name)!) : files.get(name)),
    url: (name) => at`/assets/${version}/${name}`,
  };
}
