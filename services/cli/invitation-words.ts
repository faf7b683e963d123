import { readableTime } from './readable.ts';

export interface InvitationAnswer {
  code: string;
  url: string;
  name?: string | null;
  phone?: string | null;
  expiresAt: string;
}

export const PHONE_OPTION = [
  '--phone <number>',
  'bind only the Telegram account that has this number',
] as const;

export function invitationWords(
  { url, phone, expiresAt }: InvitationAnswer,
  gain: string,
): string[] {
  const who = phone
    ? `Only the Telegram account with the number ${phone}`
    : 'Whoever opens it first';
  return [url, `It works once, until ${readableTime(expiresAt)}. ${who} ${gain}.`];
}
