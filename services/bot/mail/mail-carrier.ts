import { recordAddress } from '../../domain/directory/remember-account.ts';
import type { Mailer } from '../../platform/mail/mailer.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { Carrier, NoticeHandlers } from '../notices/handler.ts';
import type { AnyAccount, Reader, ReaderOf } from '../reader.ts';
import { layOutMail, type Letter } from './letter.ts';

export type MailReader = Reader<AnyAccount & { email: string; tries: number }>;
export type MailHandlers = NoticeHandlers<MailReader, Letter>;

/** About ten minutes, which outlasts greylisting. A full mailbox or a mistyped domain goes on. */
const MAX_DEFERRALS = 15;
/** While the server is left alone, notices look again this often, in case a check finds it well. */
const MAX_WAIT_MS = 10_000;

export interface MailParts {
  database: Database;
  /** Undefined if the office has no mail server. */
  mailer: Mailer | undefined;
  readerOf: ReaderOf;
  log: Logger;
}

/** Unlike a blocked bot, a refused address is tried with each notice: nothing else says that it works again. */
export function mailCarrier(
  { database, mailer, readerOf, log }: MailParts,
  handlers: MailHandlers,
): Carrier<MailReader, Letter> {
  return {
    channel: 'email',
    maxInFlight: mailer?.connections ?? 1,
    handlers,
    readerOf: ({ accountId: id, email, language, tries }) =>
      email === null ? undefined : readerOf({ id, email, language, tries }),
    turn({ account }) {
      const waitMs = mailer?.waitMs({ isRetry: account.tries > 0 }) ?? 0;
      return Promise.resolve(Math.min(waitMs, MAX_WAIT_MS) || undefined);
    },
    async send(reader, { message }) {
      const { id, email, tries } = reader.account;
      if (!mailer) {
        log.error('a notice is for an e-mail address, but the setting smtp is not set');
        return 'failed';
      }
      const outcome = await mailer.send(email, layOutMail(reader, message));
      if (outcome === 'address-deferred' && tries < MAX_DEFERRALS) {
        throw new OperatorError('The mail server asks to try this address later.');
      }
      await recordAddress(database, id, outcome === 'sent');
      return outcome === 'sent' ? 'sent' : 'blocked';
    },
    heed: () => undefined,
  };
}
