/** The warnings that the operator can act on. The first match wins. */
const PHRASES = {
  'no-impersonation': /impersonate targets? (is|are) available/,
  'no-js-runtime': /No supported JavaScript runtime/,
  // Python reports a signal as a negative code: 9 from the kernel, 6 or 5 at Node's heap limit.
  'solver-killed': /Error running node process \(returncode: -\d+\)/,
  'solver-failed': /Error solving .*challenge|(Signature|n challenge) solving failed/,
  'cookies-expired': /account cookies are no longer valid/,
};

/** A warning's text may quote the link, so these words are all that logs and metrics get. */
export type Warning = keyof typeof PHRASES;
export const WARNINGS = Object.keys(PHRASES) as Warning[];

/** After one of these, a failure is this server's own, whatever the site then answered. */
export const OWN_FAULTS: Warning[] = ['no-impersonation', 'no-js-runtime', 'solver-killed'];

export function warningIn(line: string): Warning | undefined {
  if (!/^(WARNING|ERROR): /.test(line)) return undefined;
  return WARNINGS.find((warning) => PHRASES[warning].test(line));
}
