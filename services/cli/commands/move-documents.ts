import type { Command } from 'commander';
import type { CommandContext } from '../context.ts';
import { runInKeeper } from '../in-keeper.ts';

export function addMoveDocumentsCommand(program: Command, { output }: CommandContext): void {
  program
    .command('move-documents')
    .description('on the host: move the documents from its disk to the bucket')
    .action(async () => {
      await runInKeeper('move');
      output.result({ moved: true });
    });
}
