import type { Command } from 'commander';
import { confirm } from '../confirm.ts';
import type { CommandContext } from '../context.ts';
import { runInKeeper } from '../in-keeper.ts';

interface Flags {
  snapshot?: string;
  salvage?: true;
  redo: boolean;
  yes?: true;
}

export function addRestoreCommand(program: Command, { output }: CommandContext): void {
  program
    .command('restore')
    .description("on the appliance's host: go back to a backup")
    .option('--snapshot <id>', 'as in `talon backup list`; by default the newest')
    .option('--salvage', 'go on even if restic cannot read every file')
    .option('--no-redo', 'list later erasures, unbindings and recalls instead of redoing them')
    .option('--yes', 'do not ask')
    .action(async ({ snapshot, salvage, redo, yes }: Flags) => {
      output.warn(
        `This replaces the database with ${snapshot ? `backup ${snapshot}` : 'the newest backup'}.`,
        'All that happened since is undone, every link and unused invitation stops working, and',
        'links and notices wait for `talon resume`.',
        ...(redo
          ? ['Later erasures, unbindings and recalls are redone, unless you add --no-redo.']
          : []),
      );
      if (!yes) await confirm('Restore?');
      const flags = [
        ...(snapshot === undefined ? [] : [`--snapshot=${snapshot}`]),
        ...(salvage ? ['--salvage'] : []),
        ...(redo ? [] : ['--no-redo']),
      ];
      await runInKeeper('restore', flags);
      output.result({ restored: true });
    });
}
