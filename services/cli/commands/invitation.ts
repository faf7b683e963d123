import type { Command } from 'commander';
import type { Client } from '../../domain/directory/clients.ts';
import {
  invitationWords,
  type InvitationAnswer,
} from '../../domain/invitations/invitation-words.ts';
import type { InvitationRecord } from '../../domain/invitations/open-invitations.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { makerWords } from '../access-words.ts';
import { EMAIL_OPTION, PHONE_OPTION } from '../arguments.ts';
import type { CommandContext } from '../context.ts';

export function addInvitationCommands(program: Command, { connect, output }: CommandContext): void {
  program
    .command('invite')
    .description('make an invitation that binds one Telegram account or e-mail address to a client')
    .argument('<client>', "the client's code")
    .option('--name <name>', 'whom it is for, as staff will see it')
    .option(...PHONE_OPTION)
    .option(...EMAIL_OPTION)
    .action(async (code: string, invitee: { name?: string; phone?: string; email?: string }) => {
      const api = await connect();
      const client = await api.get<Client>(['clients', code]);
      const made = await api.post<InvitationAnswer>(['clients', code, 'invitations'], invitee);
      output.result(made, ...invitationWords(made, `gets the documents of ${client.name}`));
    });

  const invitations = program.command('invitation').description('invitations not yet accepted');

  invitations
    .command('list')
    .description("list the open invitations, newest first; an admin also gets the staff's")
    .option('--client <code>', "only this client's")
    .option('--expired', 'also those that ran out unused')
    .action(async ({ client, expired }: { client?: string; expired?: true }) => {
      const api = await connect();
      const path = client === undefined ? ['invitations'] : ['clients', client, 'invitations'];
      const query = { expired: expired && 'true' };
      await output.list(api.pages<InvitationRecord>(path, 'invitations', query), {
        member: 'invitations',
        columns: {
          ID: ({ id }) => id,
          CLIENT: ({ client }) => client ?? '(staff)',
          STATE: ({ state }) => state,
          EXPIRES: ({ expiresAt }) => readableTime(expiresAt),
          PHONE: ({ phone }) => phone,
          'E-MAIL': ({ email, emailRefused }) => (emailRefused ? `${email} (refused)` : email),
          'MADE BY': ({ createdBy, createdByName }) => makerWords(createdBy, createdByName),
          FOR: ({ name }) => name,
        },
        whenEmpty: expired
          ? 'No open or expired invitations.'
          : 'No open invitations. Add --expired to see those that ran out.',
      });
    });

  invitations
    .command('cancel')
    .description('cancel an invitation, so that its link binds nobody')
    .argument('<id>', 'from: talon invitation list')
    .action(async (id: string) => {
      const api = await connect();
      await api.delete(['invitations', id]);
      output.result({ id, cancelled: true }, `Invitation ${id} is cancelled.`);
    });

  invitations
    .command('renew')
    .description('replace an open or expired invitation with a new one for the same person')
    .argument('<id>', 'from: talon invitation list --expired')
    .action(async (id: string) => {
      const api = await connect();
      const made = await api.post<InvitationAnswer & Pick<InvitationRecord, 'clientName'>>([
        'invitations',
        id,
        'renewal',
      ]);
      const gain =
        made.clientName === null
          ? `joins the staff as ${made.name}`
          : `gets the documents of ${made.clientName}`;
      output.result(made, ...invitationWords(made, gain), 'The earlier link no longer works.');
    });
}
