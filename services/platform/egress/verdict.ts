/** Why a target is forbidden. These words are all that logs and metrics say about a request. */
const FORBIDDEN = [
  'not_public',
  'mixed_answer',
  'own_address',
  'local_name',
  'odd_literal',
  'mail_port',
] as const;

/** What else keeps a request from its target, with the status line that says so. */
const FAILURES = {
  malformed: [400, 'Not a proxy request'],
  /** curl reports a refused CONNECT by its code alone, so this one has a code of its own. */
  unknown_host: [530, 'Unknown host'],
  dns_failed: [502, 'DNS failed'],
  unreachable: [502, 'Cannot connect'],
  upstream_failed: [502, 'Upstream proxy failed'],
} as const;

export type Refusal = (typeof FORBIDDEN)[number] | keyof typeof FAILURES;
export type Verdict = Refusal | 'public' | 'exception';

export const VERDICTS = ['public', 'exception', ...FORBIDDEN, ...Object.keys(FAILURES)];

/** Every forbidden target gets the same answer, which tells a worker nothing about the network. */
export function statusOf(refusal: Refusal): readonly [code: number, text: string] {
  return refusal in FAILURES
    ? FAILURES[refusal as keyof typeof FAILURES]
    : [403, 'Forbidden address'];
}
