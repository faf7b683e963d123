import { createInterface } from 'node:readline/promises';
import { CommandError } from '../platform/terminal/command-error.ts';
import type { Output } from '../platform/terminal/output.ts';

/** A script that was given a terminal, as by `ssh -t`, must fail and not wait for ever. */
const ANSWER_DEADLINE_MS = 10 * 60_000;

/** Null after Ctrl-C, Ctrl-D or the deadline. */
async function readLine(prompt: string): Promise<string | null> {
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  const signal = AbortSignal.timeout(ANSWER_DEADLINE_MS);
  return await terminal.question(prompt, { signal }).then(
    (line) => line.trim(),
    () => null,
  );
}

/** What a person types. `flag` is what a script gives in its place. */
export async function ask(prompt: string, flag: string): Promise<string> {
  if (!process.stdin.isTTY) {
    const found = 'This needs a confirmation, and there is no terminal to ask in.';
    throw new CommandError('unconfirmed', found, `To go on, add ${flag}.`);
  }
  return (await readLine(prompt)) ?? '';
}

/** Asks again for as long as `read` refuses the answer. With no answer, the command ends. */
export async function askUntil<T>(
  output: Output,
  prompt: string,
  read: (answer: string) => T | Promise<T>,
): Promise<T> {
  for (;;) {
    const answer = await readLine(prompt);
    if (answer === null) throw new CommandError('unconfirmed', 'Nothing was changed.');
    try {
      return await read(answer);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      output.warn(error.message, error.advice);
    }
  }
}

/** Goes on only if a person types "yes". */
export async function confirm(question: string): Promise<void> {
  if ((await ask(`${question} Type yes: `, '--yes')).toLowerCase() !== 'yes') {
    throw new CommandError('unconfirmed', 'Nothing was changed.');
  }
}
