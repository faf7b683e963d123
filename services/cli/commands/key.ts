import type { Command } from 'commander';
import type { ApiKey } from '../../domain/access/api-keys.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { keyReach, makerWords } from '../access-words.ts';
import { repeated } from '../arguments.ts';
import type { CommandContext } from '../context.ts';
import { KEY } from '../leaving/leavers.ts';
import { addLeavingCommands } from './leaving.ts';

export function addKeyCommands(program: Command, { connect, output }: CommandContext): void {
  const keys = program.command('key').description('API keys');

  keys
    .command('create')
    .description('make a key, and print it this once')
    .argument('<name...>', 'who or what will use it')
    .option('--role <role>', 'viewer, sender, admin or send-only', 'sender')
    .option('--client <code>', 'limit it to this client; repeatable', repeated)
    .action(async (words: string[], { role, client }: { role: string; client?: string[] }) => {
      const api = await connect();
      const made = await api.post<ApiKey & { key: string }>(['keys'], {
        name: words.join(' '),
        role,
        clients: client,
      });
      output.result(made, made.key);
      output.warn(
        `Save this ${made.role} key now: Talon keeps only its hash. Its id is ${made.id}.`,
        made.clients ? `It reaches only ${made.clients.join(', ')}.` : undefined,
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
          ROLE: ({ role, held }) => (held ? `${role} (held)` : role),
          CREATED: ({ createdAt }) => readableTime(createdAt),
          REVOKED: ({ revokedAt }) => revokedAt && readableTime(revokedAt),
          CLIENTS: ({ clients }) => keyReach(clients),
          'MADE BY': ({ createdBy, createdByName }) => makerWords(createdBy, createdByName),
          NAME: ({ name }) => name,
        },
        whenEmpty: 'No keys.',
      });
    });

  keys
    .command('confirm')
    .description('after a restore: let a held key, which is still in the right hands, work again')
    .argument('<id>', 'from: talon key list')
    .action(async (id: string) => {
      const api = await connect();
      await api.post(['keys', id, 'confirmation']);
      output.result({ id, held: false }, `Key ${id} is confirmed, and works again.`);
    });

  addLeavingCommands(keys, { connect, output }, KEY);
}
