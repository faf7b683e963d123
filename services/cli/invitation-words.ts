import { readableTime } from './readable.ts';

export interface InvitationAnswer {
  code: string;
  url: string;
  expiresAt: string;
}

export function invitationWords({ url, expiresAt }: InvitationAnswer, gain: string): string[] {
  return [url, `It works once, until ${readableTime(expiresAt)}. Whoever opens it first ${gain}.`];
}
