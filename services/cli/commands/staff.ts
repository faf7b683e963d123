import type { Command } from 'commander';
import type { StaffMember } from '../../domain/access/staff.ts';
import {
  invitationWords,
  type InvitationAnswer,
} from '../../domain/invitations/invitation-words.ts';
import type { SignInLink } from '../../domain/sessions/sign-in-links.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { memberReach, memberReachWords } from '../access-words.ts';
import { EMAIL_OPTION, PHONE_OPTION, repeated, requireOneOf } from '../arguments.ts';
import type { CommandContext } from '../context.ts';
import { MEMBER } from '../leaving/leavers.ts';
import { addLeavingCommands } from './leaving.ts';

interface InviteOptions {
  role: string;
  phone?: string;
  email?: string;
  client?: string[];
  ownClients?: true;
}

interface StaffInvitation extends InvitationAnswer {
  staff: Pick<StaffMember, 'name' | 'role' | 'clients'>;
}

function staffInvitationWords(made: StaffInvitation): string[] {
  const { name, role, clients } = made.staff;
  const limit = clients ? `, and reaches ${memberReachWords(clients)}` : '';
  return invitationWords(made, `joins the staff as ${name} (${role})${limit}`);
}

export function addStaffCommands(program: Command, { connect, output }: CommandContext): void {
  const staff = program.command('staff').description("the office's own people");

  staff
    .command('invite')
    .description(
      'add a staff member, with an invitation that binds their Telegram account or e-mail address',
    )
    .argument('<name...>')
    .option('--role <role>', 'viewer, sender or admin', 'sender')
    .option(...PHONE_OPTION)
    .option(...EMAIL_OPTION)
    .option('--client <code>', 'limit them to their own clients and this one; repeatable', repeated)
    .option('--own-clients', 'limit them to the clients for which they are responsible')
    .action(async (words: string[], { role, phone, email, client, ownClients }: InviteOptions) => {
      const api = await connect();
      const made = await api.post<StaffInvitation>(['staff', 'invitations'], {
        name: words.join(' '),
        role,
        phone,
        email,
        clients: client ?? (ownClients && []),
      });
      output.result(made, ...staffInvitationWords(made));
    });

  staff
    .command('reinvite')
    .description(
      'make a new invitation for a member with no Telegram account, and cancel their earlier one',
    )
    .argument('<id>', 'from: talon staff list')
    .option(...PHONE_OPTION)
    .option(...EMAIL_OPTION)
    .action(async (id: string, terms: { phone?: string; email?: string }) => {
      const api = await connect();
      const made = await api.post<StaffInvitation>(['staff', id, 'invitations'], terms);
      output.result(made, ...staffInvitationWords(made));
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
          ROLE: ({ role, held }) => (held ? `${role} (held)` : role),
          ACCOUNT: ({ account, email }) => email ?? account ?? 'not bound',
          NAME: ({ name }) => name,
          CLIENTS: ({ clients }) => memberReach(clients),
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
    .command('confirm')
    .description('after a restore: give a held member, who still works here, their rights back')
    .argument('<id>', 'from: talon staff list')
    .action(async (id: string) => {
      const api = await connect();
      await api.post(['staff', id, 'confirmation']);
      output.result({ id, held: false }, `Staff member ${id} is confirmed, and can sign in.`);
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
    .command('clients')
    .description(
      'limit a member to their own clients and those listed, in place of any earlier list',
    )
    .argument('<id>')
    .argument('[code...]', "the clients' codes")
    .option('--own-clients', 'only those for which they are responsible')
    .option('--all', 'lift the limit')
    .action(async (id: string, codes: string[], options: { ownClients?: true; all?: true }) => {
      const { ownClients, all } = options;
      requireOneOf({ codes: codes.length > 0, '--own-clients': ownClients, '--all': all });
      const api = await connect();
      const clients = all ? null : codes;
      await api.post(['staff', id, 'clients'], { clients });
      output.result(
        { id, clients },
        `Staff member ${id} now reaches ${memberReachWords(clients)}.`,
      );
    });

  addLeavingCommands(staff, { connect, output }, MEMBER);
}
