import { OperatorError } from '../operator-error.ts';

/** What stops all mail, and what the operator is to do about it. */
export const MAIL_FAULTS = {
  unreachable:
    'The mail server does not answer. Check the host and port in the setting smtp, and that the VPS provider does not block that port.',
  tls: 'The mail server offers no TLS, or its certificate is not trusted. Check the host and port in the setting smtp or, for a private CA, set caCertificate.',
  login: 'The mail server refuses the user and password in the setting smtp.',
  refused:
    "The mail server refuses Talon's mail. Check that this user may send from the address in the setting smtp, and has not passed the provider's limits or been taken for a spammer.",
} as const;
export type MailFault = keyof typeof MAIL_FAULTS;

/** Has no cause, because a server's answer quotes addresses. */
export class MailServerError extends OperatorError {
  readonly fault: MailFault;
  /** The server's SMTP status, if it gave one. */
  readonly code: number | undefined;

  constructor(fault: MailFault, code?: number) {
    super(MAIL_FAULTS[fault]);
    this.fault = fault;
    this.code = code;
  }
}

/** The fields of nodemailer's errors. */
export interface SmtpFailure {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
  syscall?: string;
}

export type AddressFault = 'address-refused' | 'address-deferred';

/** Servers often answer a recipient with what is wrong with the sender, such as "relay denied". */
const BLAMES_SENDER = /^(421|530)|\b[45]\.1\.[78]\b|relay|auth|sender|client host|\brate|too many/i;
/** These settle it, whatever else is said, as in "User unknown in relay recipient table". */
const NO_SUCH_MAILBOX = /\b5\.1\.1\b|user (unknown|not found)|no such user|invalid mailbox/i;
const MAILBOX_BUSY = /\b[45]\.2\.[12]\b/;
/** After these, any further message would only add to the offence. */
const SLOW_DOWN = /^421|\brate(\b|limit)|too many|\b(daily|hourly|sending) (\w+ )*(quota|limit)/i;

function blamesAddress(command: string | undefined, answer: string): boolean {
  const isMissing = NO_SUCH_MAILBOX.test(answer) && !/sender/i.test(answer);
  // Some providers look the mailbox up only once they have the whole message.
  if (command === 'DATA') return isMissing;
  return (
    command === 'RCPT TO' && (isMissing || MAILBOX_BUSY.test(answer) || !BLAMES_SENDER.test(answer))
  );
}

/** Whether a refusal may be of this message alone, for its content or by its recipient's policy. */
export function mayBeOfMessage({ command, response = '' }: SmtpFailure, address = ''): boolean {
  const answer = response.replaceAll(address, '');
  return (command === 'RCPT TO' || command === 'DATA') && !SLOW_DOWN.test(answer);
}

export const addressFaultOf = ({ response = '' }: SmtpFailure): AddressFault =>
  response.startsWith('4') ? 'address-deferred' : 'address-refused';

/** Whether one address is at fault, or the server. One wrong setting must not mark every client. */
export function readFailure(failure: SmtpFailure, address = ''): AddressFault | MailServerError {
  const { code, command, response = '', responseCode, syscall } = failure;
  if (blamesAddress(command, response.replaceAll(address, ''))) return addressFaultOf(failure);
  // nodemailer's own check of the address, before it says anything to the server.
  if (code === 'EENVELOPE' && command === 'API') return 'address-refused';
  if (code === 'EAUTH' || responseCode === 530) return new MailServerError('login', responseCode);
  // A failed handshake is a socket's error that no system call made.
  if (code === 'ETLS' || (code === 'ESOCKET' && !syscall)) return new MailServerError('tls');
  return new MailServerError(responseCode ? 'refused' : 'unreachable', responseCode);
}
