import { readableTime } from '../../platform/terminal/readable.ts';

export interface InvitationAnswer {
  code: string;
  url: string;
  name?: string | null;
  phone?: string | null;
  expiresAt: string;
}

export function invitationWords(
  { url, phone, expiresAt }: InvitationAnswer,
  gain: string,
): string[] {
  const who = phone
    ? `Only the Telegram account with the number ${phone}`
    : 'Whoever opens it first';
  return [url, `It works once, until ${readableTime(expiresAt)}. ${who} ${gain}.`];
}
