import { execa } from 'execa';
import { packagePath } from '../../services/platform/package-path.ts';
import { shellWord } from '../../services/platform/text/shell-word.ts';
import { CACHE_DIR } from '../support/compile-cache.ts';
import { startWarmTalon } from './warm-talon.ts';

export const TALON = packagePath('services/cli/main.ts');
const CACHED = { NODE_COMPILE_CACHE: CACHE_DIR };

/** The real command in a process of its own, with no environment but the one given. */
export function freshTalonWith(env: Record<string, string>, cwd?: string) {
  const options = { env: { ...CACHED, ...env }, extendEnv: false, cwd, reject: false };
  return (...args: string[]) => execa(process.execPath, [TALON, ...args], options);
}

/** The same in processes that are used again, since starting one costs more than most commands. */
export function talonWith(env: Record<string, string>, cwd?: string, main = TALON) {
  const idle: ReturnType<typeof startWarmTalon>[] = [];
  return async (...args: string[]) => {
    const talon = idle.pop() ?? startWarmTalon(main, { ...CACHED, ...env }, cwd);
    const outcome = await talon.run(args);
    if (talon.isAlive()) idle.push(talon);
    return outcome;
  };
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
