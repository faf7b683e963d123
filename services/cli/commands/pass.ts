import type { Command } from 'commander';
import type { NewPass } from '../../domain/passes/create-pass.ts';
import type { PassRecord } from '../../domain/passes/pass-records.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { makerWords } from '../access-words.ts';
import type { CommandContext } from '../context.ts';

async function qrLines(text: string): Promise<string[]> {
  const { renderUnicodeCompact } = await import('uqr');
  return renderUnicodeCompact(text, { border: 2 }).split('\n');
}

export function addPassCommands(program: Command, { connect, output }: CommandContext): void {
  const passes = program
    .command('pass')
    .description("an address and a PIN that open a client's documents in a browser");

  passes
    .command('add')
    .description('make a pass, for a person at the counter or on the phone')
    .argument('<client>', "the client's code")
    .option('--name <name>', 'whom it is for, as staff will see it')
    .option('--qr', 'also draw the address as a QR code')
    .action(async (code: string, { name, qr }: { name?: string; qr?: true }) => {
      const api = await connect();
      const made = await api.post<NewPass>(['clients', code, 'passes'], { name });
      output.result(
        made,
        ...(qr ? await qrLines(made.url) : []),
        `Address: ${made.url}`,
        `PIN: ${made.pin}`,
        `Hand them over separately. Whoever has both gets the documents of ${made.clientName}, until ${readableTime(made.expiresAt)}.`,
      );
    });

  passes
    .command('list')
    .description("list a client's passes, newest first")
    .argument('<client>', "the client's code")
    .action(async (code: string) => {
      const api = await connect();
      await output.list(api.pages<PassRecord>(['clients', code, 'passes'], 'passes'), {
        member: 'passes',
        columns: {
          ID: ({ id }) => id,
          ACCOUNT: ({ account }) => account,
          STATE: ({ state }) => state,
          EXPIRES: ({ expiresAt }) => readableTime(expiresAt),
          OPENED: ({ openedAt }) => openedAt && readableTime(openedAt),
          'MADE BY': ({ createdBy, createdByName }) => makerWords(createdBy, createdByName),
          FOR: ({ name }) => name,
        },
        whenEmpty: 'No passes. To make one: talon pass add <client>',
      });
    });

  passes
    .command('cancel')
    .description('cancel a pass, and end its sessions and links')
    .argument('<id>', 'from: talon pass list <client>')
    .action(async (id: string) => {
      const api = await connect();
      await api.delete(['passes', id]);
      output.result({ id, cancelled: true }, `Pass ${id} no longer works.`);
    });
}
