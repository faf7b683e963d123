import type { Command } from 'commander';
import type { ApiKey } from '../../domain/access/api-keys.ts';
import type { CommandContext } from '../context.ts';
import { readableTime } from '../readable.ts';

export function addKeyCommands(program: Command, { connect, output }: CommandContext): void {
  const keys = program.command('key').description('API keys');

  keys
    .command('create')
    .description('make a key, and print it this once')
    .argument('<name...>', 'who or what will use it')
    .option('--role <role>', 'viewer, sender or admin', 'sender')
    .action(async (words: string[], { role }: { role: string }) => {
      const api = await connect();
      const made = await api.post<ApiKey & { key: string }>(['keys'], {
        name: words.join(' '),
        role,
      });
      output.result(made, made.key);
      output.warn(
        `Save this ${made.role} key now: Talon keeps only its hash. Its id is ${made.id}.`,
      );
    });

  keys
    .command('list')
    .description('list the keys')
    .action(async () => {
      const api = await connect();
      await output.list(api.pages<ApiKey>(['keys'], 'keys'), {
        member: 'keys',
        columns: {
          ID: ({ id }) => id,
          ROLE: ({ role }) => role,
          CREATED: ({ createdAt }) => readableTime(createdAt),
          REVOKED: ({ revokedAt }) => revokedAt && readableTime(revokedAt),
          NAME: ({ name }) => name,
        },
        whenEmpty: 'No keys.',
      });
    });

  keys
    .command('revoke')
    .description('revoke a key at once')
    .argument('<id>')
    .action(async (id: string) => {
      const api = await connect();
      await api.delete(['keys', id]);
      output.result({ id, revoked: true }, `Key ${id} is revoked.`);
    });
}
