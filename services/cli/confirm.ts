import { createInterface } from 'node:readline/promises';
import { CommandError } from './command-error.ts';

/** What a person types. `flag` is what a script gives in its place. */
export async function ask(prompt: string, flag: string): Promise<string> {
  if (!process.stdin.isTTY) {
    const found = 'This needs a confirmation, and there is no terminal to ask in.';
    throw new CommandError('unconfirmed', found, `To go on, add ${flag}.`);
  }
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject the question.
  return (await terminal.question(prompt).catch(() => '')).trim();
}

/** Goes on only if a person types "yes". */
export async function confirm(question: string): Promise<void> {
  if ((await ask(`${question} Type yes: `, '--yes')).toLowerCase() !== 'yes') {
    throw new CommandError('unconfirmed', 'Nothing was changed.');
  }
}
