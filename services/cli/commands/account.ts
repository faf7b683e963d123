import type { Command } from 'commander';
import type { BoundAccount } from '../../domain/directory/client-accounts.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { makerWords } from '../access-words.ts';
import type { CommandContext } from '../context.ts';

export function addAccountCommands(program: Command, { connect, output }: CommandContext): void {
  const accounts = program
    .command('account')
    .description("a client's accounts: Telegram users, e-mail addresses and passes");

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
          CHANNEL: ({ channel }) => channel,
          UNREACHABLE: ({ blockedAt }) => blockedAt && readableTime(blockedAt),
          ADDRESS: ({ username, email }) => email ?? (username && `@${username}`),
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
    .argument('<account>', 'its number, from: talon account list <client>')
    .action(async (client: string, account: string) => {
      const api = await connect();
      await api.delete(['clients', client, 'accounts', account]);
      output.result(
        { client, account: Number(account), removed: true },
        `Account ${account} is unbound from ${client}, and its links are revoked.`,
        'Open invitations are cancelled, except those to a phone or an address by which it was not invited.',
        `Cancel any of those that are for the same person. See: talon invitation list --client ${client}`,
      );
    });
}
