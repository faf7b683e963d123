import { SECRET_PATTERN } from '../../platform/secrets.ts';

/** The `start` payload of a "New link" deep link. */
export const NEW_LINK_PREFIX = 'new_';

const START_LINK = /(?:t\.me\/|telegram\.me\/|tg:\/\/)\S*[?&]start=([\w-]+)/i;

/** An invitation code in pasted text: in its t.me link, alone, or among other words. */
export function findCode(text: string): string | undefined {
  const payload = START_LINK.exec(text)?.[1];
  if (payload !== undefined) return payload.startsWith(NEW_LINK_PREFIX) ? undefined : payload;
  // A checksum or a scanner's file name can be as long, but does not mix letter cases.
  return text
    .split(/[^0-9A-Za-z]+/)
    .find((word) => SECRET_PATTERN.test(word) && /[a-z]/.test(word) && /[A-Z]/.test(word));
}
