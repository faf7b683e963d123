import type { Grants } from '../../domain/access/grants.ts';
import type { InvitationRecord } from '../../domain/invitations/open-invitations.ts';
import type { Wire } from '../office-api.ts';
import { grantLines, type Granted } from './grant-list.ts';
import { removalAdvice, type Leaver } from './leavers.ts';

interface Outcome {
  removed: Granted;
  kept: Granted;
  cancelledInvitations: Wire<InvitationRecord>[];
  /** How many clients had one of those removed as their member. */
  clientCount: number;
  successor: string | undefined;
}

const section = (title: string, lines: string[], ...after: string[]): string[] =>
  lines.length > 0 ? [`${title}: ${lines.length}`, ...lines, ...after] : [];

function invitationLine({ client, clientName, name, phone }: Wire<InvitationRecord>): string {
  const invitee = [name, phone].filter(Boolean).join(', ');
  return `  to ${client === null ? 'the staff' : `${client} ${clientName}`}${invitee && `, for ${invitee}`}`;
}

function successionWords({ clientCount, successor }: Outcome): string[] {
  if (clientCount === 0) return [];
  if (successor) return [`Clients handed to staff member ${successor}: ${clientCount}`];
  return [
    `Clients left without a responsible member: ${clientCount}`,
    'Name one with: talon client responsible <code> <member>',
  ];
}

export function leavingWords(
  leaver: Leaver,
  id: string,
  given: Grants,
  outcome: Outcome,
): string[] {
  const { removed, kept, cancelledInvitations } = outcome;
  return [
    `${leaver.title} ${id} is ${leaver.done}.`,
    ...successionWords(outcome),
    ...(given.subscriptions > 0 ? [`Subscriptions ended: ${given.subscriptions}`] : []),
    ...section('Invitations cancelled', cancelledInvitations.map(invitationLine)),
    ...section('Removed too', grantLines(removed)),
    // The office follows a chain of keys, and stops at a member, who acted for themselves.
    ...removed.staff.map(
      (member) => `See whom ${member.name} let in with: talon staff grants ${member.id}`,
    ),
    ...section(
      `Let in by ${given.name}, and kept`,
      grantLines(kept),
      `Remove them with: ${removalAdvice(leaver, id)}`,
    ),
  ];
}

export function grantsWords(leaver: Leaver, id: string, given: Grants): string[] {
  const { name, hasLeft, openInvitations, subscriptions, responsibleFor } = given;
  const lines = grantLines(given);
  const how = hasLeft ? 'Remove them' : `Remove them, and ${leaver.verb} ${name} too,`;
  return [
    `${leaver.title} ${name}${hasLeft ? ` (${leaver.done})` : ''}`,
    `Open invitations: ${openInvitations}`,
    ...(subscriptions > 0 ? [`Subscriptions: ${subscriptions}`] : []),
    ...(responsibleFor > 0 ? [`Responsible for clients: ${responsibleFor}`] : []),
    ...(lines.length > 0
      ? section('Let in', lines, `${how} with: ${removalAdvice(leaver, id)}`)
      : ['No key, member or account has its access from it.']),
  ];
}
