import { execa } from 'execa';
import { packagePath } from '../../services/platform/package-path.ts';
import { shellWord } from '../../services/platform/text/shell-word.ts';

export const TALON = packagePath('services/cli/main.ts');

/** The real command, with no environment but the one given. */
export function talonWith(env: Record<string, string>, cwd?: string) {
  return (...args: string[]) =>
    execa(process.execPath, [TALON, ...args], { env, extendEnv: false, cwd, reject: false });
}

/** The same on a terminal, where each answer is typed once its question has been asked. */
export function talonAtTerminal(env: Record<string, string>, args: string[], answers: string[]) {
  const command = [process.execPath, TALON, ...args].map(shellWord).join(' ');
  const run = execa('script', ['-qec', command, '/dev/null'], {
    env,
    reject: false,
    timeout: 30_000,
  });
  let screen = '';
  let typed = 0;
  run.stdout.on('data', (chunk) => {
    screen += chunk;
    const asked = screen.match(/press Enter[^:]*: /g)?.length ?? 0;
    if (typed < asked && typed < answers.length) run.stdin.write(answers[typed++]);
  });
  return run;
}
