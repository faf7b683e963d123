import { ExecaError } from 'execa';
import { OperatorError } from '../../platform/operator-error.ts';

const NO_BUCKET = /bucket does(n't| not) exist|NoSuchBucket|ContainerNotFound/i;
const UNTRUSTED = /x509: /;

/** Newer restic retries these for a quarter of an hour, though only the operator can fix them. */
export const isHopeless = (stderr: string): boolean =>
  NO_BUCKET.test(stderr) || UNTRUSTED.test(stderr);

/** By restic's own words, because its exit codes tell these apart only from version 0.17 on. */
const FAULTS = [
  {
    kind: 'password',
    signs: /wrong password or no key found/i,
    text: 'The backup repository was made with another password. Use the recovery kit that goes with it, or set another backupRepository.',
  },
  {
    kind: 'locked',
    signs: /repository is already locked/i,
    text: 'Another restic has locked the backup repository. A lock left by a crash is cleared within 30 minutes.',
  },
  {
    kind: 'full',
    signs: /no space left|quota exceeded|insufficient storage/i,
    text: 'There is no room left for the backup repository or the files. Free some space.',
  },
  {
    kind: 'denied',
    signs:
      /\(40[13]\)|access denied|permission denied|forbidden|unauthorized|access key|signature/i,
    text: 'The backup repository refused access. Check the credentials in backupEnv, and that its bucket exists.',
  },
  {
    kind: 'untrusted',
    signs: UNTRUSTED,
    text: "The backup repository's TLS certificate is not trusted. Check its name and dates or, for a private CA, set caCertificate.",
  },
  {
    kind: 'absent',
    signs: NO_BUCKET,
    text: 'The bucket of the backup repository does not exist. Make it, or check backupRepository.',
  },
  {
    kind: 'unreachable',
    signs: /dial tcp|no such host|timeout|connection re(set|fused)|\(5\d\d\)/i,
    text: 'The backup repository cannot be reached. Check backupRepository and the network.',
  },
  {
    kind: 'absent',
    signs:
      /repository does not exist|unable to open config file.*(does not exist|no such file|not ?found)/i,
    text: 'There is no backup repository at the address that is set. Check backupRepository.',
  },
  {
    kind: 'damaged',
    signs: /repository contains errors|ciphertext verification failed/i,
    text: 'The backup repository is damaged. Set a new backupRepository, and run: talon backup',
  },
] as const;

export const faultIn = (stderr: string): (typeof FAULTS)[number] | undefined =>
  FAULTS.find(({ signs }) => signs.test(stderr));

export class RepositoryError extends OperatorError {
  override name = 'RepositoryError';
  readonly kind: (typeof FAULTS)[number]['kind'] | 'other';

  constructor(kind: RepositoryError['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Fixed words for a failed restic or Postgres client, whose own quote addresses and rows. */
export function explainFailure(what: string, error: unknown): unknown {
  if (!(error instanceof ExecaError)) return error;
  const stderr = what.startsWith('restic') ? String(error.stderr) : '';
  const fault = faultIn(stderr);
  if (fault) return new RepositoryError(fault.kind, fault.text);
  const how = error.timedOut ? 'did not end in time' : `failed (${error.exitCode ?? error.signal})`;
  return new RepositoryError('other', `${what} ${how}. See docs/backup.md#when-a-backup-fails.`);
}
