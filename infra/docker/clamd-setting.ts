import { z } from 'zod';
import { isLoopback } from '../../services/platform/http/is-loopback.ts';
import { withoutBrackets } from '../../services/platform/http/without-brackets.ts';

const CLAMD_PORT = 3310;

/** `host`, `host:port` or `tcp://host:port`. */
export const clamdSetting = z.string().transform((text, context) => {
  const url = URL.parse(text.includes('://') ? text.trim() : `tcp://${text.trim()}`);
  if (
    url?.protocol === 'tcp:' &&
    url.hostname !== '' &&
    !url.username &&
    ['', '/'].includes(url.pathname)
  ) {
    if (!isLoopback(url))
      return { host: withoutBrackets(url.hostname), port: Number(url.port || CLAMD_PORT) };
  }
  context.addIssue(
    'expected the host and port of clamd as a container reaches it, so not localhost',
  );
  return z.NEVER;
});
