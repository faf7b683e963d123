import { SECRET_PATTERN } from '../../platform/secrets.ts';

/** The `start` payload of a "New link" deep link. */
export const NEW_LINK_PREFIX = 'new_';

export const START_LINK = /(?:t\.me\/|telegram\.me\/|tg:\/\/)\S*[?&]start=([\w-]+)/i;

const FILE_NAME = /\w+\.\w{2,5}\b/g;

/** An invitation code in pasted text: in its t.me link, alone, or among other words. */
export function findCode(text: string): string | undefined {
  const payload = START_LINK.exec(text)?.[1];
  if (payload !== undefined) return payload.startsWith(NEW_LINK_PREFIX) ? undefined : payload;
  // A checksum can be as long, but does not mix letter cases.
  return text
    .replace(FILE_NAME, ' ')
    .split(/[^0-9A-Za-z]+/)
    .find((word) => SECRET_PATTERN.test(word) && /[a-z]/.test(word) && /[A-Z]/.test(word));
}
