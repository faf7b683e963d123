/** Who makes a change and from where, as its event records it. */
export interface Acting {
  /** `key:<id>`, `staff:<id>`, or `host` for a command run on the appliance itself. */
  actor: string;
  address?: string | null;
  userAgent?: string | null;
}
