import { createTransport } from 'nodemailer';
import { backoffMs } from '../backoff.ts';
import { trustedCas } from '../http/served-certificate.ts';
import { oneLine } from '../text/one-line.ts';
import {
  MailServerError,
  readFailure,
  type AddressFault,
  type MailFault,
  type SmtpFailure,
} from './mail-faults.ts';
import type { SmtpSettings } from './settings.ts';

export interface Mail {
  subject: string;
  text: string;
  html: string;
}

export interface Mailer {
  /** How many messages it sends at once. */
  connections: number;
  /** Throws `MailServerError`. */
  send(address: string, mail: Mail): Promise<'sent' | AddressFault>;
  /** Connects and signs in. Throws `MailServerError`. */
  check(): Promise<void>;
  /** What was last wrong with the server, until it has been seen to work. */
  fault(): MailFault | undefined;
  /** How long a failing server is still to be left alone. */
  waitMs(): number;
  close(): void;
}

/** The most that Microsoft 365 takes from one sender. */
const MAIL_CONNECTIONS = 3;
const IMPLICIT_TLS_PORT = 465;
/** Providers block a sender who goes on after being told to slow down. */
const MAX_PAUSE_MS = 5 * 60_000;

export function createMailer(
  { host, port, user, password, from }: SmtpSettings,
  own: { name: string; hostname: string; caCertificate?: string | undefined },
): Mailer {
  const transport = createTransport({
    pool: true,
    maxConnections: MAIL_CONNECTIONS,
    // A notice waits in Postgres, not in the pool.
    maxRequeues: 0,
    host,
    port,
    name: own.hostname,
    secure: port === IMPLICIT_TLS_PORT,
    requireTLS: true,
    tls: { ca: trustedCas(own.caCertificate) },
    auth: user === undefined ? undefined : { user, pass: password },
    dnsTimeout: 5_000,
    connectionTimeout: 5_000,
    greetingTimeout: 8_000,
    socketTimeout: 12_000,
  });
  let trouble: { fault: MailFault; pauses: number; until: number } | undefined;
  const waitMs = (): number => Math.max(0, Math.ceil((trouble?.until ?? 0) - performance.now()));

  function judge(failure: unknown, address?: string): AddressFault {
    const read = readFailure(failure as SmtpFailure, address);
    if (!(read instanceof MailServerError)) return read;
    // Messages that fail together lengthen the pause once.
    if (waitMs() === 0) {
      const pauses = trouble?.pauses ?? 0;
      const until = performance.now() + backoffMs(pauses, 1_000, MAX_PAUSE_MS);
      trouble = { fault: read.fault, pauses: pauses + 1, until };
    }
    throw read;
  }

  return {
    connections: MAIL_CONNECTIONS,
    async send(address, { subject, text, html }) {
      const outcome = await transport
        .sendMail({
          from: { name: own.name, address: from },
          to: { name: '', address },
          subject: oneLine(subject),
          text,
          html,
          // Keeps out-of-office replies away (RFC 3834).
          headers: { 'Auto-Submitted': 'auto-generated' },
        })
        .then(
          () => 'sent' as const,
          (failure) => judge(failure, address),
        );
      trouble = undefined;
      return outcome;
    },
    async check() {
      await transport.verify().catch(judge);
      // Only a message that goes out shows that the server takes messages again.
      if (trouble?.fault !== 'refused') trouble = undefined;
    },
    fault: () => trouble?.fault,
    waitMs,
    close: () => transport.close(),
  };
}
