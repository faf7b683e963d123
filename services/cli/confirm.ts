import { createInterface } from 'node:readline/promises';
import { CommandError } from './command-error.ts';

/** Goes on only if a person types "yes". */
export async function confirm(question: string): Promise<void> {
  if (!process.stdin.isTTY) {
    const found = 'This needs a confirmation, and there is no terminal to ask in.';
    throw new CommandError('unconfirmed', found, 'To go on, add --yes.');
  }
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject the question.
  const answer = await terminal.question(`${question} Type yes: `).catch(() => '');
  if (answer.trim().toLowerCase() !== 'yes') {
    throw new CommandError('unconfirmed', 'Nothing was changed.');
  }
}
