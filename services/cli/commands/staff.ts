import type { Command } from 'commander';
import type { StaffMember } from '../../domain/access/staff.ts';
import type { SignInLink } from '../../domain/sessions/sign-in-links.ts';
import type { CommandContext } from '../context.ts';
import { invitationWords, type InvitationAnswer } from '../invitation-words.ts';
import { readableTime } from '../readable.ts';

export function addStaffCommands(program: Command, { connect, output }: CommandContext): void {
  const staff = program.command('staff').description("the office's own people");

  staff
    .command('invite')
    .description('add a staff member, with an invitation that binds their Telegram account')
    .argument('<name...>')
    .option('--role <role>', 'viewer, sender or admin', 'sender')
    .action(async (words: string[], { role }: { role: string }) => {
      const api = await connect();
      const name = words.join(' ');
      const invitation = await api.post<InvitationAnswer>(['staff', 'invitations'], { name, role });
      output.result(
        invitation,
        ...invitationWords(invitation, `joins the staff as ${name} (${role})`),
      );
    });

  staff
    .command('list')
    .description('list the staff')
    .action(async () => {
      const api = await connect();
      await output.list(api.pages<StaffMember>(['staff'], 'staff'), {
        member: 'staff',
        columns: {
          ID: ({ id }) => id,
          ROLE: ({ role }) => role,
          ACCOUNT: ({ account }) => account ?? 'not bound',
          NAME: ({ name }) => name,
        },
        whenEmpty: 'No staff yet. Add someone with: talon staff invite <name>',
      });
    });

  staff
    .command('sign-in')
    .description('make a link that signs a staff member in to the console, without Telegram')
    .argument('<id>', 'from: talon staff list')
    .action(async (id: string) => {
      const api = await connect();
      const link = await api.post<SignInLink>(['staff', id, 'sign-in-links']);
      output.result(
        link,
        link.url,
        `It works once, until ${readableTime(link.expiresAt)}. Whoever opens it acts as this member.`,
      );
    });

  staff
    .command('role')
    .description("change a staff member's role")
    .argument('<id>')
    .argument('<role>', 'viewer, sender or admin')
    .action(async (id: string, role: string) => {
      const api = await connect();
      await api.post(['staff', id, 'role'], { role });
      output.result({ id, role }, `Staff member ${id} now has the role ${role}.`);
    });

  staff
    .command('remove')
    .description('remove a staff member')
    .argument('<id>')
    .action(async (id: string) => {
      const api = await connect();
      await api.delete(['staff', id]);
      output.result({ id, removed: true }, `Staff member ${id} is removed.`);
    });
}
