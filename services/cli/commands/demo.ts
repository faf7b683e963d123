import type { Command } from 'commander';
import type { runDemo } from '../../../infra/local/demo.ts';

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('run the whole stack on this computer, with a stand-in for Telegram')
    .option('--dir <dir>', 'where to keep state, which survives a restart')
    .option('--port <n>', "nginx's port; the others are picked free")
    .option('--policies <dir>', 'a folder of overrides, as in production')
    .option('--issuers <n>', 'how many issuer processes to run')
    .option('--tls', 'serve HTTPS with a self-signed certificate')
    .option('--unpaced', "lift Telegram's rates and the flood limits, for load")
    .option('--no-media', 'fetch no videos or tracks, and run no workers, egress guard or Redis')
    .action(async (options: Parameters<typeof runDemo>[0]) => {
      const demo = await import('../../../infra/local/demo.ts');
      await demo.runDemo(options);
    });
}
