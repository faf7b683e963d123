import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { connectOffice } from '../../../services/cli/office-api.ts';
import { createProgram } from '../../../services/cli/program.ts';
import { CommandError } from '../../../services/platform/terminal/command-error.ts';
import type { Output } from '../../../services/platform/terminal/output.ts';
import { waitFor } from '../../support/wait.ts';
import { cliCases, cliCrossings, cliProbes, OUTPUT_FILE, type CommandLine } from './cli-cases.ts';
import { cliIncomingCases, cliIncomingProbes } from './cli-incoming-cases.ts';
import { CLI_TABLE, HOST_COMMANDS } from './cli-table.ts';
import type { Surface } from './surface.ts';
import type { World } from './world.ts';

const OUTCOMES = { forbidden: 'no', unauthorized: '401' };

/** Keeps what a person would see and what `--json` would print, both. */
function recordingOutput(printed: unknown[]): Output {
  const print = (...values: unknown[]) => void printed.push(...values);
  return {
    say: print,
    result: print,
    warn: print,
    failure: async (error) => print(error),
    isInteractive: () => false,
    async list(pages, { columns }) {
      for await (const rows of pages) {
        for (const row of rows) print(row, ...Object.values(columns).map((cell) => cell(row)));
      }
    },
  };
}

function* everyCommand(parent: Command, above: string[] = []): Generator<[string, Command]> {
  for (const command of parent.commands) {
    const words = [...above, command.name()];
    yield [words.join(' '), command];
    yield* everyCommand(command, words);
  }
}

/** The real command tree and its HTTP client, run here: a process for each cell takes minutes. */
export function cliSurface(world: World): Surface<CommandLine> {
  const { stack, make } = world;

  function programFor(apiKey: string, printed: unknown[]) {
    const connect = async () => connectOffice({ url: stack.publicUrl, apiKey });
    const program = createProgram({ connect, output: recordingOutput(printed) }, {});
    for (const [, command] of everyCommand(program)) command.exitOverride();
    return program.exitOverride();
  }

  async function run(apiKey: string, line: CommandLine) {
    const printed: unknown[] = [];
    const file = join(stack.dir, make.unique('output'));
    let hasFailed = false;
    try {
      const words = line.replace(OUTPUT_FILE, file).split(' ');
      await programFor(apiKey, printed).parseAsync(words, { from: 'user' });
      if (line.includes(OUTPUT_FILE)) printed.push(await readFile(file, 'utf8'));
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      printed.push(error);
      hasFailed = true;
    }
    // `status` exits with 1 after its report, since this stack lacks parts.
    hasFailed ||= Boolean(process.exitCode) && line !== 'status';
    process.exitCode = undefined;
    const text = JSON.stringify(printed).replaceAll(file, OUTPUT_FILE);
    const kind = /"kind":"([\w-]+)"/.exec(text)?.[1] ?? 'failed';
    return { outcome: hasFailed ? (OUTCOMES[kind] ?? kind) : 'yes', text };
  }

  // Commander has no public way to ask whether a group, such as `backup`, also acts itself.
  const commands = [...everyCommand(programFor('', []))]
    .filter(
      ([, command]) => command.commands.length === 0 || Reflect.get(command, '_actionHandler'),
    )
    .map(([name]) => name);

  return {
    table: CLI_TABLE,
    // A host's command that is gone stays in this list, and so fails too.
    offered: [...new Set(commands).symmetricDifference(new Set(HOST_COMMANDS))],
    outsiders: [{ column: 'nobody', isLimited: false }],
    cases: { ...cliCases(world), ...cliIncomingCases(world) },
    probes: (aim) => [...cliProbes(aim), ...cliIncomingProbes(aim)],
    crossings: (aim) => cliCrossings(world, aim),
    isRead: (row) => / (list|show|links|notes|put-offs)$|^(board|behind|calls|journal)$/.test(row),
    isRefusal: (outcome) => outcome !== 'yes',
    async perform({ key }, line) {
      let isOver = false;
      const result = run(key?.key ?? 'x'.repeat(32), line).finally(() => (isOver = true));
      if (line === 'backup')
        await waitFor(() => make.finishBackups().then(() => isOver), 'the backup');
      return result;
    },
  };
}
