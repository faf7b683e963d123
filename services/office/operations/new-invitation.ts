import { z } from 'zod';
import type { NewInvitation } from '../../domain/invitations/create-invitation.ts';
import { invitationRecord } from '../../domain/invitations/open-invitations.ts';

export const invitedPhone = z
  .string('expected the number as a string, in quotes')
  .max(100, 'is longer than 100 characters')
  .optional()
  .describe('In any usual spelling. Only the account that shares it as its own is bound.');

export const invitedEmail = z
  .string()
  .max(400, 'is longer than 400 characters')
  .optional()
  .describe('The invitation is mailed there, and binds that address once it is confirmed.');

export const newInvitation = invitationRecord
  .pick({ id: true, name: true, phone: true, email: true, expiresAt: true })
  .extend({
    code: z.string().describe('Shown only here. The account sends `/start <code>` to the bot.'),
    url: z.string().describe('Opens the bot with the code.'),
  });

export const withUrl = <I extends NewInvitation>(made: I, botUrl: string): I & { url: string } => ({
  ...made,
  url: `${botUrl}?start=${made.code}`,
});
