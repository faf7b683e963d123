import { existsSync } from 'node:fs';
import { cp, glob, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { EXTRA_CA_FILE } from './docker-placement.ts';
import { minifyScripts } from './minify-scripts.ts';
import { stageMountPoints } from './stage-mount-points.ts';
import type { VolumeOwners } from './volumes.ts';

/** What a deployment adds to the application image. Nothing here is secret. */
export interface ImageExtras {
  owners: VolumeOwners;
  caCertificate?: string;
}

const STEP_DEADLINE_MS = 10 * 60_000;

interface Lockfile {
  packages: Record<string, { dev?: boolean; optional?: boolean; devOptional?: boolean }>;
}

async function compile(outDir: string): Promise<void> {
  const tsc = packagePath('node_modules/typescript/bin/tsc');
  const { failed, all } = await execa(
    process.execPath,
    [tsc, '--project', packagePath('tsconfig.image.json'), '--outDir', outDir],
    { all: true, reject: false, timeout: STEP_DEADLINE_MS },
  );
  if (failed) throw new OperatorError(`The sources do not compile:\n${all}`);
}

async function copyAssets(app: string): Promise<void> {
  const folders = glob(['services/migrations', 'services/**/assets'], {
    cwd: packagePath(),
    exclude: ['services/simulator/**'],
  });
  for await (const folder of folders) {
    await cp(packagePath(folder), join(app, folder), { recursive: true });
  }
}

/** The lockfile says which of the installed packages production needs, so no registry is asked. */
async function copyProductionPackages(context: string): Promise<void> {
  const lockfile = await readFile(packagePath('package-lock.json'), 'utf8');
  for (const [path, flags] of Object.entries((JSON.parse(lockfile) as Lockfile).packages)) {
    if (path === '' || flags.dev) continue;
    const source = packagePath(path);
    if (!existsSync(source)) {
      if (flags.optional || flags.devOptional) continue;
      throw new OperatorError(`${path} is not installed. Run ./bootstrap.sh`);
    }
    await cp(source, join(context, path), {
      recursive: true,
      // A nested package has an entry of its own.
      filter: (file) => file !== join(source, 'node_modules') && !/\.(d\.[cm]?ts|map)$/.test(file),
    });
  }
}

/** Fills `context` with the application image's files. The same sources give the same bytes. */
export async function stageContext(
  context: string,
  { owners, caCertificate }: ImageExtras,
): Promise<void> {
  const app = join(context, 'app');
  await rm(context, { recursive: true, force: true });
  await mkdir(app, { recursive: true });
  await Promise.all([compile(join(app, 'dist')), copyAssets(app), copyProductionPackages(context)]);
  await minifyScripts(context);
  await cp(packagePath('infra/docker/application/Dockerfile'), join(context, 'Dockerfile'));

  const manifest = await readFile(packagePath('package.json'), 'utf8');
  const { name, version, type } = JSON.parse(manifest) as Record<string, string>;
  await writeFile(join(app, 'package.json'), JSON.stringify({ name, version, type }));
  if (caCertificate !== undefined) await writeFile(join(app, EXTRA_CA_FILE), caCertificate);

  // Root owns the files in the image, so the operator's umask must not hide them from its user.
  await execa('chmod', ['-R', 'u=rwX,go=rX', context], { timeout: STEP_DEADLINE_MS });
  await stageMountPoints(context, owners);
}
