import { basename } from 'node:path';
import { execa } from 'execa';
import { OperatorError } from '../../services/platform/operator-error.ts';

/** Anyone on the host can read a command line, so a secret travels in `input` or `env`. */
export interface RunOptions {
  input?: string;
  env?: Record<string, string>;
  /** Shows the output to the operator as it comes. */
  shown?: boolean;
  timeoutMs?: number;
}

export interface Ran {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** A command that fails, or does not exist, is an answer and not a fault. */
export type Runner = (command: readonly string[], options?: RunOptions) => Promise<Ran>;

export const MINUTE_MS = 60_000;

export function createRunner(cwd: string, inherited: NodeJS.ProcessEnv): Runner {
  return async ([program, ...parameters], { input = '', env, shown, timeoutMs } = {}) => {
    const output = shown ? 'inherit' : 'pipe';
    const result = await execa(program!, parameters, {
      cwd,
      input,
      // Other programs' output is parsed, so it must not be translated.
      env: { ...inherited, LC_ALL: 'C.UTF-8', ...env },
      extendEnv: false,
      stdout: output,
      stderr: output,
      timeout: timeoutMs ?? 5 * MINUTE_MS,
      reject: false,
    });
    const ended = result.exitCode === undefined ? result.shortMessage : undefined;
    return {
      ok: !result.failed,
      stdout: result.stdout ?? '',
      stderr: result.stderr || (ended ?? ''),
    };
  };
}

/** The output of a command that has to succeed. */
export async function must(
  run: Runner,
  command: readonly string[],
  { advice, ...options }: RunOptions & { advice?: string } = {},
): Promise<string> {
  const { ok, stdout, stderr } = await run(command, options);
  if (ok) return stdout;
  const named = [basename(command[0]!), ...command.slice(1)].join(' ');
  const next = advice ?? 'Mend that, and run ./bootstrap.sh again: it goes on from here.';
  throw new OperatorError(
    [`This failed: ${named}`, stderr.trim(), next].filter(Boolean).join('\n'),
  );
}
