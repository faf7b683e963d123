import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { KEEPER_FLAGS, keeperCommand } from '../../infra/docker/keeper-command.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { shellWord } from '../../services/platform/text/shell-word.ts';
import { TALON } from '../cli/run-talon.ts';
import { CACHE_DIR } from '../support/compile-cache.ts';
import { keeperSettingsOf } from '../support/keeper.ts';
import { SERVER_CORE, type Rig } from './rig.ts';

/** What an operator would type on the host, run on the server's core. */
export async function hostCommands({ stack, held }: Rig) {
  const ending = new AbortController();
  held.defer(() => ending.abort());
  const run = (command: string[], options: Options) =>
    execa('taskset', ['-c', String(SERVER_CORE), ...command], {
      cancelSignal: ending.signal,
      ...options,
    });

  // The local stack has no containers, so this `docker` runs the program that the real one would.
  const bin = join(stack.dir, 'host-bin');
  await mkdir(bin);
  const restore = [
    process.execPath,
    ...KEEPER_FLAGS,
    packagePath('services/keeper/restore/main.ts'),
  ];
  const script = [
    '#!/bin/sh',
    `shift ${keeperCommand('restore').length - 1}`,
    `export TALON_SETTINGS=${shellWord(JSON.stringify(keeperSettingsOf(stack)))}`,
    `export GLIBC_TUNABLES=${stack.component('keeper').env.GLIBC_TUNABLES}`,
    `exec ${restore.map(shellWord).join(' ')} "$@"`,
  ];
  await writeFile(join(bin, 'docker'), script.join('\n'), { mode: 0o700 });

  const bareDir = join(stack.dir, 'bare-restic');
  return {
    bareDir,
    talon: (...words: string[]) =>
      run([process.execPath, TALON, ...words], {
        env: {
          PATH: `${bin}:${process.env.PATH}`,
          NODE_COMPILE_CACHE: CACHE_DIR,
          NODE_EXTRA_CA_CERTS: stack.certificateFile,
          TALON_URL: stack.publicUrl,
          TALON_API_KEY: stack.apiKey,
        },
      }),
    /** With its defaults, and a repository of its own in `bareDir`. */
    restic: (...words: string[]) =>
      run(['restic', '--quiet', ...words], {
        cwd: stack.documentsDir,
        env: {
          RESTIC_REPOSITORY: join(bareDir, 'repository'),
          RESTIC_CACHE_DIR: join(bareDir, 'cache'),
          RESTIC_PASSWORD: stack.secrets.resticPassword,
        },
      }),
  };
}
