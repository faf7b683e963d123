import { Resolver } from 'node:dns/promises';
import { existsSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { networkInterfaces } from 'node:os';
import input from '@inquirer/input';
import password from '@inquirer/password';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { hostPaths, type Host, type Question } from './host.ts';
import { createRunner } from './runner.ts';

const MAX_TRIES = 5;

/** Not the prompt's own `validate`: it keeps a refused token on the line, unseen, for the next try. */
async function ask({ secret, fault, ...question }: Question): Promise<string> {
  for (let tries = 0; tries < MAX_TRIES; tries += 1) {
    const answer = await (secret ? password : input)(question).catch((error: Error) => {
      if (error.name !== 'ExitPromptError') throw error;
      throw new OperatorError('Stopped. Nothing was deployed.');
    });
    const found = await fault(answer);
    if (found === undefined) return answer;
    console.log(`  ${found}.`);
  }
  throw new OperatorError('Too many tries. Nothing was deployed.');
}

export function thisHost(env: NodeJS.ProcessEnv): Host {
  const paths = hostPaths(packagePath());
  const resolver = new Resolver({ timeout: 3_000, tries: 2 });
  // Children get none of the operator's tokens, and nothing that leads to another stack.
  const inherited = Object.entries(env).filter(([name]) => !/^(TALON|PULUMI)_/.test(name));
  return {
    paths,
    run: createRunner(paths.checkout, {
      ...Object.fromEntries(inherited),
      PATH: `${paths.bin}:${env.PATH}:/usr/sbin:/sbin`,
    }),
    say: (...lines) => console.log(lines.join('\n')),
    ask: process.stdin.isTTY ? ask : undefined,
    resolve: (domain, type) =>
      type === 'A' ? resolver.resolve4(domain) : resolver.resolve6(domain),
    fetch,
    freeBytes: (path) => statfs(path).then(({ bavail, bsize }) => bavail * bsize),
    addresses: Object.entries(networkInterfaces())
      .flatMap(([name, found = []]) => (/^(docker|br-)/.test(name) ? [] : found))
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address }) => address),
    architecture: process.arch,
    isRoot: process.getuid?.() === 0,
    sshPort: Number(env.SSH_CONNECTION?.split(' ')[3]) || undefined,
    nodeProgram: process.execPath,
  };
}

/** For the commands that make sense only where `./bootstrap.sh` has run. */
export function installedHost(env: NodeJS.ProcessEnv): Host {
  const host = thisHost(env);
  if (existsSync(host.paths.stackConfig)) return host;
  throw new OperatorError('This command is for root, on the host where ./bootstrap.sh has run.');
}
