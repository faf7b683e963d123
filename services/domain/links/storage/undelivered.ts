import { sql } from 'slonik';
import { milliseconds } from '../../../platform/milliseconds.ts';

/** If a link's message is still `pending` after this long, the bot died while sending it. */
export const MESSAGE_DEADLINE_MS = 15_000;

/**
 * A condition on `links`: Telegram did not accept the link's message. A link that was claimed did
 * arrive, whatever Telegram answered.
 */
export const IS_UNDELIVERED = sql.fragment`(
  links.attempt is null and (
    links.message = 'lost'
    or links.message = 'pending'
      and links.issued_at < clock_timestamp() - ${milliseconds(MESSAGE_DEADLINE_MS)}
  )
)`;
