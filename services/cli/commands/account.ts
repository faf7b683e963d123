import type { Command } from 'commander';
import type { BoundAccount } from '../../domain/directory/client-accounts.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { makerWords } from '../access-words.ts';
import type { CommandContext } from '../context.ts';

export function addAccountCommands(program: Command, { connect, output }: CommandContext): void {
  const accounts = program.command('account').description("a client's Telegram accounts");

  accounts
    .command('list')
    .description("list a client's accounts")
    .argument('<client>', "the client's code")
    .action(async (client: string) => {
      const api = await connect();
      await output.list(api.pages<BoundAccount>(['clients', client, 'accounts'], 'accounts'), {
        member: 'accounts',
        columns: {
          ACCOUNT: ({ account }) => account,
          BOUND: ({ boundAt }) => readableTime(boundAt),
          'BLOCKED THE BOT': ({ blockedAt }) => blockedAt && readableTime(blockedAt),
          USERNAME: ({ username }) => username && `@${username}`,
          NAME: ({ name }) => name,
          'INVITED AS': ({ invitedAs }) => invitedAs,
          'PROVED PHONE': ({ phone }) => phone,
          'INVITED BY': ({ invitedBy, invitedByName }) => makerWords(invitedBy, invitedByName),
        },
        whenEmpty: `No accounts yet. Invite one with: talon invite ${client}`,
      });
    });

  accounts
    .command('remove')
    .description('unbind an account from a client, and revoke its links')
    .argument('<client>', "the client's code")
    .argument('<account>', 'the Telegram user id')
    .action(async (client: string, account: string) => {
      const api = await connect();
      await api.delete(['clients', client, 'accounts', account]);
      output.result(
        { client, account: Number(account), removed: true },
        `Account ${account} is unbound from ${client}, and its links are revoked.`,
        'Any invitation that could let it back is cancelled.',
      );
    });
}
