import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { packagePath } from '../../services/platform/package-path.ts';

export interface Outcome {
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** A process that runs one command after another. A usage error ends it, as it would end the CLI. */
export function startWarmTalon(main: string, env: Record<string, string>, cwd?: string) {
  const loop = packagePath('test/cli/command-loop.ts');
  const child = spawn(process.execPath, [...process.execArgv, loop, main], {
    env,
    cwd,
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  });
  const handles = [child, child.channel, child.stdout as Socket, child.stderr as Socket];
  const printed = { stdout: '', stderr: '' };
  let finish: (exitCode: number | null) => void;
  let isAlive = true;

  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      printed[name] += text;
      const [, exitCode] = /\0(\d+)\n$/.exec(printed.stdout.slice(-8)) ?? [];
      if (exitCode && printed.stderr.endsWith('\0\n')) finish(Number(exitCode));
    });
  }
  child.on('close', (exitCode) => {
    isAlive = false;
    finish(exitCode);
  });
  child.stdin.end();

  return {
    isAlive: () => isAlive,
    async run(args: string[]): Promise<Outcome> {
      for (const handle of handles) handle.ref();
      const exitCode = await new Promise<number | null>((resolve) => {
        finish = resolve;
        child.send(args);
      });
      // While idle, it must not keep the test's process from ending.
      for (const handle of handles) handle.unref();
      const [stdout, stderr] = [printed.stdout, printed.stderr].map((text) =>
        text.split('\0')[0].replace(/\n$/, ''),
      );
      printed.stdout = printed.stderr = '';
      return { exitCode, stdout, stderr };
    },
  };
}
