import { createTransport } from 'nodemailer';
import { trustedCas } from '../http/served-certificate.ts';
import { oneLine } from '../text/one-line.ts';
import {
  addressFaultOf,
  MailServerError,
  mayBeOfMessage,
  readFailure,
  type AddressFault,
  type MailFault,
  type SmtpFailure,
} from './mail-faults.ts';
import { createRefusals } from './refusals.ts';
import type { SmtpSettings } from './settings.ts';
import { createTrouble } from './trouble.ts';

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
  /** How long a message is to wait. One that was never tried waits only for a failing server. */
  waitMs(message: { isRetry: boolean }): number;
  close(): void;
}

/** The most that Microsoft 365 takes from one sender. */
const MAIL_CONNECTIONS = 3;
const IMPLICIT_TLS_PORT = 465;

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
  const ofServer = createTrouble();
  /** Refusals that may yet prove to be the messages' own. Until then, on-call hears of them. */
  const ofMessages = createTrouble();
  const refusals = createRefusals();

  function judge(failure: SmtpFailure, sent?: { address: string; message: string }): AddressFault {
    const read = readFailure(failure, sent?.address);
    if (!(read instanceof MailServerError)) return read;
    const isUnclear = sent && read.fault === 'refused' && mayBeOfMessage(failure, sent.address);
    const atFault = isUnclear ? refusals.noteRefused(sent.message) : 'server';
    if (atFault === 'message') return addressFaultOf(failure);
    (atFault === 'server' ? ofServer : ofMessages).note(read.fault);
    throw read;
  }

  return {
    connections: MAIL_CONNECTIONS,
    async send(address, { subject, text, html }) {
      const message = `${address} ${subject}`;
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
          (failure: SmtpFailure) => judge(failure, { address, message }),
        );
      ofServer.clear();
      if (outcome === 'sent') {
        refusals.noteAccepted(message);
        ofMessages.clear();
      }
      return outcome;
    },
    async check() {
      await transport.verify().catch(judge);
      // Only a message that goes out shows that the server takes messages again.
      if (ofServer.fault() !== 'refused') ofServer.clear();
    },
    fault: () => ofServer.fault() ?? ofMessages.fault(),
    waitMs: ({ isRetry }) => Math.max(ofServer.waitMs(), isRetry ? ofMessages.waitMs() : 0),
    close: () => transport.close(),
  };
}
