import { Argument, type Command } from 'commander';
import type { Rotation } from '../../../infra/host/rotate.ts';
import type { UpgradeOptions } from '../../../infra/host/upgrade/journal.ts';
import { packagePath } from '../../platform/package-path.ts';

const ROTATIONS: Rotation[] = [
  'document-key',
  'journal-key',
  'webhook-secret',
  'passwords',
  'bot-token',
  'alert-bot-token',
];

/** These work on the stack and not through the API, so only on the appliance's own host. */
export function addHostCommands(program: Command, env: NodeJS.ProcessEnv): void {
  const connect = async () => (await import('../../../infra/host/this-host.ts')).installedHost(env);

  program
    .command('upgrade')
    .description('on the host: back up, take the new code and images, and go back if they fail')
    .option('--no-git-pull', 'deploy the commit that is checked out')
    .option('--releases-url <url>', 'a mirror of https://github.com/pulumi')
    .action(async (options: UpgradeOptions) => {
      const { runDetached } = await import('../../../infra/host/upgrade/run-detached.ts');
      const main = packagePath('dist/infra/host/upgrade/main.js');
      const command = [process.execPath, main, JSON.stringify(options)];
      process.exitCode = await runDetached(await connect(), command);
    });

  program
    .command('rotate')
    .description('on the host: replace a key, a token or the passwords, and deploy')
    .addArgument(new Argument('<what>', 'what to replace').choices(ROTATIONS))
    .action(async (what: Rotation) => {
      const { rotate } = await import('../../../infra/host/rotate.ts');
      await rotate(await connect(), what, env);
    });

  program
    .command('kit')
    .description('on the host: bring the recovery kit up to date')
    .option('--quiet', 'say nothing unless it has changed')
    .action(async ({ quiet }: { quiet?: true }) => {
      const host = await connect();
      const { refreshKit } = await import('../../../infra/host/recovery-kit.ts');
      const { readConfig } = await import('../../../infra/host/stack-config.ts');
      const changed = await refreshKit(host, await readConfig(host));
      if (!changed && !quiet) host.say(`The recovery kit is up to date: ${host.paths.kit}`);
    });
}
