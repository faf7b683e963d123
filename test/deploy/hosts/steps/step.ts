import type { Test } from 'tap';
import type { Layout } from '../../rig/layout.ts';
import type { Client } from '../client.ts';
import type { Safeguards } from '../safeguards.ts';
import type { Vps } from '../vps.ts';

/** One appliance's life. Each step goes on from the one before it. */
export interface Life {
  layout: Layout;
  /** The host that the domain leads to. */
  vps: Vps;
  /** Destroys it, and puts in its place a bare one with a clone of Talon. */
  replaceHost: () => Promise<void>;
  /** `./bootstrap.sh`, as typed on the host. */
  bootstrap: string;
  /** The flags that name the rig's Telegram, CA and images. */
  rigFlags: string;
  client: Client;
  /** Absent if the operator goes without. */
  safeguards?: Safeguards;
}

export interface Step {
  promise: string;
  run: (t: Test, life: Life) => Promise<void>;
}
