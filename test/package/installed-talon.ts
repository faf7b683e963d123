import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { execa } from 'execa';
import type { CommandContext } from '../../services/cli/context.ts';
import { createProgram } from '../../services/cli/program.ts';
import { talonWith } from '../cli/run-talon.ts';
import { CACHE_DIR } from '../support/compile-cache.ts';
import type { Installed } from './install.ts';

const COMMAND_DEADLINE_MS = 120_000;

function commandsBelow(parent: Command, above: string[] = []): string[] {
  return parent.commands.flatMap((command) => {
    const words = [...above, command.name()];
    // Commander has no public way to ask whether a group, such as `backup`, also acts itself.
    const acts = command.commands.length === 0 || Reflect.get(command, '_actionHandler');
    return [...(acts ? [words.join(' ')] : []), ...commandsBelow(command, words)];
  });
}

/** The installed `bin`, run in `cwd` with no environment but `env`. It notes which commands ran. */
export function installedTalon({ binDir }: Installed, cwd: string, env: Record<string, string>) {
  const notRun = new Set(commandsBelow(createProgram({} as CommandContext, {})));

  const bin = join(binDir, 'talon');
  // With no `docker` on the PATH, no command can reach a container of this machine.
  const wholeEnv = { ...env, PATH: binDir, NODE_COMPILE_CACHE: CACHE_DIR };
  const inReusedProcess = talonWith(wholeEnv, cwd, realpathSync(bin));

  /** Starts the command as a shell would. */
  function attempt(command: string, ...args: string[]) {
    notRun.delete(command);
    return execa(bin, [...command.split(' '), ...args], {
      cwd,
      env: wholeEnv,
      extendEnv: false,
      stdin: 'ignore',
      timeout: COMMAND_DEADLINE_MS,
      reject: false,
    });
  }

  /** Returns stdout, and throws unless the command succeeds. */
  async function run(command: string, ...args: string[]): Promise<string> {
    notRun.delete(command);
    const { exitCode, stdout, stderr } = await inReusedProcess(...command.split(' '), ...args);
    if (exitCode !== 0) throw new Error(`talon ${command} exited with ${exitCode}: ${stderr}`);
    return stdout;
  }

  return {
    attempt,
    run,
    json: async (command: string, ...args: string[]) =>
      JSON.parse(await run(command, ...args, '--json')),
    notRun: () => [...notRun],
  };
}

export type Talon = ReturnType<typeof installedTalon>;
