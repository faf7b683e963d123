import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { packagePath } from '../../services/platform/package-path.ts';
import { waitFor } from '../support/wait.ts';

const START_DEADLINE_MS = 180_000;

export const TALON = [process.execPath, packagePath('services/cli/main.ts')];

/** `talon demo` as a process of its own, stopped with `held` if it still runs. */
export function spawnDemo(
  held: AsyncDisposableStack,
  dir: string,
  flags: string[] = [],
  { talon = TALON, ...options }: Pick<Options, 'uid' | 'gid' | 'cwd'> & { talon?: string[] } = {},
) {
  const [executable, ...args] = [...talon, 'demo', '--dir', dir, '--port', '0', ...flags];
  const demo = execa(executable, args, {
    ...options,
    env: { NODE_OPTIONS: '' },
    all: true,
    reject: false,
    forceKillAfterDelay: false,
  });
  let [output, over] = ['', false];
  demo.all.on('data', (chunk) => (output += chunk));
  const ended = demo.then((result) => ((over = true), result));
  held.defer(async () => {
    demo.kill();
    await ended;
  });
  const stackFile = join(dir, 'stack.json');
  const read = async () => JSON.parse(await readFile(stackFile, 'utf8'));
  return {
    pid: demo.pid!,
    stackFile,
    ended,
    read,
    kill: (signal: NodeJS.Signals) => demo.kill(signal),
    async ready() {
      await waitFor(() => over || output.includes('Ctrl-C'), 'the demo', START_DEADLINE_MS);
      if (over) throw new Error(`The demo ended:\n${output}`);
      return read();
    },
  };
}
