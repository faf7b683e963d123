import type { Command } from 'commander';
import type { CommandContext } from '../context.ts';
import type { Comparisons } from '../proofs/verify-file.ts';

export function addVerifyCommand(program: Command, { output }: CommandContext): void {
  program
    .command('verify')
    .description('check a proof of delivery, with no server, and say what it shows')
    .argument('<file>', 'the proof')
    .option(
      '--document <file>',
      'a file that must be one of its documents; may be repeated',
      (file, earlier: string[] = []) => [...earlier, file],
    )
    .option(
      '--key <key>',
      'the public key that must have signed it, or a copy of the published list',
    )
    .option('--authority <file>', 'the CA certificate of whoever must have stamped it, in PEM')
    .action(async (file: string, comparisons: Comparisons) => {
      const { verifyFile } = await import('../proofs/verify-file.ts');
      const { verdictWords } = await import('../proofs/verdict-words.ts');
      const verified = await verifyFile(file, comparisons);
      output.result(verified, ...verdictWords(verified));
    });
}
