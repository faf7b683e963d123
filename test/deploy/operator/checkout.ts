import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { packagePath } from '../../../services/platform/package-path.ts';

/** The operator's clone: a copy of this working tree, which the steps are free to edit. */
export function openCheckout(dir: string) {
  const source = packagePath('.');
  const path = (file: string) => join(dir, file);
  return {
    path,
    /** Copies the tree again, over any edits. The stack's config stays. */
    async pull() {
      await mkdir(dir, { recursive: true });
      const listed = await $({ cwd: source })`git ls-files -z -co --exclude-standard`;
      for (const file of listed.stdout.split('\0')) {
        if (file && existsSync(join(source, file))) await cp(join(source, file), path(file));
      }
      await rm(path('node_modules'), { force: true });
      await symlink(join(source, 'node_modules'), path('node_modules'));
    },
    async edit(file: string, change: (text: string) => string) {
      await writeFile(path(file), change(await readFile(path(file), 'utf8')));
    },
  };
}
