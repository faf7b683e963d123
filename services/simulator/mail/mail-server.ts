import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { z } from 'zod';
import type { MailServerSettings } from '../settings.ts';

export interface ReceivedMail {
  id: string;
  to: string;
  from: string;
  subject: string;
  text: string;
  html: string;
  at: string;
}

/** An SMTP answer, such as `550 5.1.1 No such user`, for one step and perhaps one address. */
export const mailFaultSchema = z.strictObject({
  at: z.enum(['connect', 'login', 'recipient', 'message']),
  address: z.string().optional(),
  answer: z.string().regex(/^[45]\d\d .*$/),
});
type MailFault = z.output<typeof mailFaultSchema>;

const MAX_KEPT = 10_000;
const MAX_MESSAGE_BYTES = 1 << 20;

/** Stands in for the office's mail provider, and for every mailbox behind it. */
export class Mailboxes {
  readonly faults: MailFault[] = [];
  /** Oldest first. */
  readonly all: ReceivedMail[] = [];

  add(mail: Omit<ReceivedMail, 'id' | 'at'>): void {
    this.all.push({ ...mail, id: randomUUID(), at: new Date().toISOString() });
    if (this.all.length > MAX_KEPT) this.all.shift();
  }

  /** An address under `.invalid` never exists, so that a person can try a refusal. */
  refusal(at: MailFault['at'], address?: string): Error | undefined {
    const isUnknown = at === 'recipient' && address?.endsWith('.invalid');
    const answer = isUnknown
      ? '550 5.1.1 No such user'
      : this.faults.find((fault) => fault.at === at && (fault.address ?? address) === address)
          ?.answer;
    if (answer === undefined) return undefined;
    return Object.assign(new Error(answer.slice(4)), { responseCode: Number(answer.slice(0, 3)) });
  }
}

/** Takes mail as a provider does: only over TLS, and after a login. Returns what stops it. */
export async function listenForMail(
  { listen, tls, user, password }: MailServerSettings,
  mailboxes: Mailboxes,
): Promise<() => Promise<void>> {
  const server = new SMTPServer({
    cert: tls.certificate,
    key: tls.key,
    size: MAX_MESSAGE_BYTES,
    disableReverseLookup: true,
    closeTimeout: 100,
    onConnect: (_, done) => done(mailboxes.refusal('connect')),
    onAuth(given, _, done) {
      const isRight = given.username === user && given.password === password;
      done(isRight ? mailboxes.refusal('login') : new Error('Wrong password'), { user });
    },
    onRcptTo: ({ address }, _, done) => done(mailboxes.refusal('recipient', address)),
    onData(stream, { envelope }, done) {
      void (async () => {
        const {
          from,
          subject = '',
          text = '',
          html = '',
        } = await PostalMime.parse(await buffer(stream));
        const refusal = mailboxes.refusal('message', envelope.rcptTo[0]?.address);
        if (refusal) throw refusal;
        const mail = { from: `${from?.name} <${from?.address}>`, subject, text, html };
        for (const { address } of envelope.rcptTo) mailboxes.add({ ...mail, to: address });
      })().then(() => done(), done);
    },
  });
  // A sender that hangs up, as one does who distrusts the certificate, is no fault of this server.
  server.on('error', () => {});
  await once(server.listen(listen.port, listen.host), 'listening');
  return () => new Promise((resolve) => server.close(() => resolve()));
}
