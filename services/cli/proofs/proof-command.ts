import type { Command } from 'commander';
import type { Proof } from '../../domain/proofs/proof.ts';
import { shellWord } from '../../platform/text/shell-word.ts';
import type { CommandContext } from '../context.ts';
import { saveFile } from '../save-file.ts';

/** Adds `proof` to the commands for documents, or to those for sendings. */
export function addProofCommand(
  parent: Command,
  of: 'document' | 'sending',
  { connect, output }: CommandContext,
): void {
  parent
    .command('proof')
    .description(`save a proof of a ${of}'s delivery, which anybody can check`)
    .argument('<id>')
    .argument('<file>', 'a new file, such as proof.json')
    .option('--checkpoint <size>', 'prove only what this checkpoint covers, as on a printed record')
    .action(async (id: string, file: string, { checkpoint }: { checkpoint?: string }) => {
      const api = await connect();
      const { proofFile } = await import('../../domain/proofs/proof.ts');
      const proof = await api.get<Proof>([`${of}s`, id, 'proof'], { checkpoint });
      await saveFile(file, (write) => write(proofFile(id, proof).text), { mode: 0o600 });
      output.result(
        { file, documents: proof.documents, checkpoint: proof.checkpoint },
        `Saved ${file}. Events in it: ${proof.events.length}. Check it with: talon verify ${shellWord(file)}`,
      );
    });
}
