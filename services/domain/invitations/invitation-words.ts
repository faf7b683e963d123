import { readableTime } from '../../platform/terminal/readable.ts';

export interface InvitationAnswer {
  code: string;
  url: string;
  name?: string | null;
  phone?: string | null;
  email?: string | null;
  expiresAt: string;
}

export function invitationWords(
  { url, phone, email, expiresAt }: InvitationAnswer,
  gain: string,
): string[] {
  const who = phone
    ? `Only the Telegram account with the number ${phone}`
    : 'Whoever opens it first';
  const terms = `It works once, until ${readableTime(expiresAt)}.`;
  if (!email) return [url, `${terms} ${who} ${gain}.`];
  return [
    `The invitation is on its way to ${email}. ${terms} Whoever confirms it there ${gain}.`,
    `If they would rather use Telegram, give them this link instead: ${url}`,
  ];
}
