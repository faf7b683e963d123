import { InvalidArgumentError, type Command } from 'commander';
import type { runDemo } from '../../../infra/local/demo.ts';

const wholeNumber = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
};

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('run the whole stack on this computer, with a stand-in for Telegram')
    .option('--dir <dir>', 'where to keep state, which survives a restart')
    .option('--port <n>', "nginx's port; the others are picked free", wholeNumber(0, 65_535))
    .option('--policies <dir>', 'a folder of overrides, as in production')
    .option('--issuers <n>', 'how many issuer processes to run', wholeNumber(1, 16))
    .option('--tls', 'serve HTTPS with a self-signed certificate')
    .option('--unpaced', "lift Telegram's rates and the flood limits, for load")
    .action(async (options: Parameters<typeof runDemo>[0]) => {
      const demo = await import('../../../infra/local/demo.ts');
      await demo.runDemo(options);
    });
}
