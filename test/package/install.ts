import { cp, mkdir, readdir, readFile, symlink } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { packagePath } from '../../services/platform/package-path.ts';

const PACK_DEADLINE_MS = 120_000;

export interface Installed {
  /** The unpacked package. */
  root: string;
  /** Holds the package's commands and `node`, and no other program. */
  binDir: string;
}

async function link(target: string, path: string) {
  await mkdir(dirname(path), { recursive: true });
  await symlink(target, path);
}

/** Packs a copy of the working tree, because `npm pack` deletes `dist` and builds it again. */
async function pack(dir: string): Promise<string> {
  const copy = join(dir, 'checkout');
  const ignored = (await readFile(packagePath('.gitignore'), 'utf8')).replaceAll('/', '');
  const leftOut = new Set(['.git', ...ignored.split('\n')]);
  for (const name of await readdir(packagePath())) {
    if (!leftOut.has(name)) await cp(packagePath(name), join(copy, name), { recursive: true });
  }
  await link(packagePath('node_modules'), join(copy, 'node_modules'));
  const flags = ['--offline', '--no-update-notifier', '--ignore-scripts=false', '--loglevel=error'];
  await execa('npm', ['pack', ...flags, '--cache', join(dir, 'npm'), '--pack-destination', dir], {
    cwd: copy,
    env: { PATH: [dirname(process.execPath), process.env.PATH].join(delimiter) },
    timeout: PACK_DEADLINE_MS,
  });
  return join(
    dir,
    (await readdir(dir)).find((name) => name.endsWith('.tgz'))!,
  );
}

/**
 * Installs the package in `dir` with no registry. It lies under `node_modules`, where Node strips
 * no types, beside links to its declared `dependencies` and to nothing else.
 */
export async function installPackage(dir: string): Promise<Installed> {
  const modules = join(dir, 'installed/node_modules');
  const [root, binDir] = [join(modules, 'talon'), join(modules, '.bin')];
  await mkdir(root, { recursive: true });
  await execa('tar', ['-xzf', await pack(dir), '-C', root, '--strip-components=1']);

  const { dependencies, bin } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    await link(packagePath('node_modules', name), join(modules, name));
  }
  for (const name of Object.keys(bin)) await link(join(root, bin[name]), join(binDir, name));
  await link(process.execPath, join(binDir, 'node'));
  // Without it, the demo would fetch yt-dlp from PyPI.
  await link(packagePath('.venv'), join(root, '.venv'));
  return { root, binDir };
}
