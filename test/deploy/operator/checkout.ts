import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { packagePath } from '../../../services/platform/package-path.ts';

const earlierDir = (checkoutDir: string) => `${checkoutDir}-earlier`;

/** Installs the packages of an earlier commit for `pull`. Call it outside the rig, which has no way out. */
export async function installEarlier(checkoutDir: string, commit: string) {
  const cwd = earlierDir(checkoutDir);
  await mkdir(cwd, { recursive: true });
  await $({ cwd: packagePath() })`git archive ${commit} package.json package-lock.json`
    .pipe`tar -x -C ${cwd}`;
  await $({ cwd })`npm ci --ignore-scripts`;
}

/** The operator's clone: a copy of this working tree, which the steps are free to edit. */
export function openCheckout(dir: string) {
  const source = packagePath('.');
  const path = (file: string) => join(dir, file);
  async function copyWorkingTree() {
    const listed = await $({ cwd: source })`git ls-files -z -co --exclude-standard`;
    for (const file of listed.stdout.split('\0')) {
      if (file && existsSync(join(source, file))) await cp(join(source, file), path(file));
    }
  }
  return {
    path,
    /** Takes the working tree, or a commit, in place of all but the stack's config. */
    async pull(commit?: string) {
      await mkdir(dir, { recursive: true });
      for (const name of await readdir(dir)) {
        if (!/^Pulumi\..+\.yaml$/.test(name)) await rm(path(name), { recursive: true });
      }
      if (commit) await $({ cwd: source })`git archive ${commit}`.pipe`tar -x -C ${dir}`;
      else await copyWorkingTree();
      await symlink(join(commit ? earlierDir(dir) : source, 'node_modules'), path('node_modules'));
    },
    async edit(file: string, change: (text: string) => string) {
      await writeFile(path(file), change(await readFile(path(file), 'utf8')));
    },
  };
}
