import type { Command } from 'commander';
import { CommandError } from '../command-error.ts';
import { confirm } from '../confirm.ts';
import type { CommandContext } from '../context.ts';

const IN_KEEPER = ['exec', 'talon-keeper', 'node', 'dist/services/keeper/restore/main.js'];

interface Flags {
  snapshot?: string;
  salvage?: true;
  yes?: true;
}

export function addRestoreCommand(program: Command, { output }: CommandContext): void {
  program
    .command('restore')
    .description("on the appliance's host: go back to a backup")
    .option('--snapshot <id>', 'as in `talon backup list`; by default the newest')
    .option('--salvage', 'go on even if restic cannot read every file')
    .option('--yes', 'do not ask')
    .action(async ({ snapshot, salvage, yes }: Flags) => {
      output.warn(
        `This replaces the database with ${snapshot ? `backup ${snapshot}` : 'the newest backup'}.`,
        'All that happened since is undone, every link and unused invitation stops working, and',
        'links and notices wait for `talon resume`.',
      );
      if (!yes) await confirm('Restore?');
      const { execa } = await import('execa');
      const flags = [
        ...(snapshot === undefined ? [] : [`--snapshot=${snapshot}`]),
        ...(salvage ? ['--salvage'] : []),
      ];
      // Its report goes to stderr, which leaves stdout to the result.
      const { failed, code } = await execa('docker', [...IN_KEEPER, ...flags], {
        stdio: ['ignore', 2, 2],
        reject: false,
      });
      if (!failed) return output.result({ restored: true });
      throw new CommandError(
        'restore-failed',
        code === 'ENOENT' ? 'There is no docker command here.' : 'The restore failed.',
        "It runs on the appliance's own host, as root, while the container talon-keeper is up.",
      );
    });
}
