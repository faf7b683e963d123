import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../platform/package-path.ts';
import { at } from './page.ts';

export interface Assets {
  files: Map<string, Buffer>;
  /** It changes with any file, so browsers may keep each for good. */
  url(name: string): string;
}

export function loadAssets(): Assets {
  const folder = packagePath('services/office/console/assets');
  const files = new Map(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
  );
  const version = hash('sha256', Buffer.concat([...files.values()])).slice(0, 12);
  return { files, url: (name) => at`/assets/${version}/${name}` };
}
