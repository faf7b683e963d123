import { execa } from 'execa';
import { packagePath } from '../../services/platform/package-path.ts';

export const TALON = packagePath('services/cli/main.ts');

/** The real command, with no environment but the one given. */
export function talonWith(env: Record<string, string>, cwd?: string) {
  return (...args: string[]) =>
    execa(process.execPath, [TALON, ...args], { env, extendEnv: false, cwd, reject: false });
}
