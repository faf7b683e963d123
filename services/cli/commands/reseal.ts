import type { Command } from 'commander';
import { confirm } from '../confirm.ts';
import type { CommandContext } from '../context.ts';
import { runInKeeper } from '../in-keeper.ts';

export function addResealCommand(program: Command, { output }: CommandContext): void {
  program
    .command('reseal')
    .description('on the host: accept an altered journal as it is, and seal it anew')
    .option('--yes', 'do not ask')
    .action(async ({ yes }: { yes?: true }) => {
      output.warn(
        'Later proofs will say that all earlier events were sealed afterwards, and will lack their time stamps.',
        'Proofs that are already saved stay valid, so first save those that you may need.',
      );
      if (!yes) await confirm('Give up the present seal?');
      await runInKeeper('reseal');
      output.result({ resealed: true });
    });
}
