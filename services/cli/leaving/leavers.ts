/** How the API and the command line name the leaving of a member or of a key. */
export interface Leaver {
  /** The first segment of its calls. */
  collection: 'staff' | 'keys';
  /** The last segment of the call that ends it. */
  ending: 'removal' | 'revocation';
  /** As in the journal's `staff:<id>`, and the first word of its commands. */
  kind: 'staff' | 'key';
  verb: 'remove' | 'revoke';
  done: 'removed' | 'revoked';
  title: string;
}

export const MEMBER: Leaver = {
  collection: 'staff',
  ending: 'removal',
  kind: 'staff',
  verb: 'remove',
  done: 'removed',
  title: 'Staff member',
};

export const KEY: Leaver = {
  collection: 'keys',
  ending: 'revocation',
  kind: 'key',
  verb: 'revoke',
  done: 'revoked',
  title: 'Key',
};

export const reviewAdvice = ({ kind }: Leaver, id: string): string =>
  `See its grants with: talon ${kind} grants ${id}`;

export const removalAdvice = ({ kind, verb }: Leaver, id: string): string =>
  `talon ${kind} ${verb} ${id} --also <first column>, or --also-all`;
