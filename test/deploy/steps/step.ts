import type { Test } from 'tap';
import type { openCheckout } from '../operator/checkout.ts';
import type { openPulumi } from '../operator/pulumi.ts';
import type { Layout } from '../rig/layout.ts';

export interface Site {
  layout: Layout;
  /** The tar from which the stand-in images are cut. */
  rootFile: string;
  /** What `up` deploys in place of the working tree. */
  earlierCommit?: string;
  checkout: ReturnType<typeof openCheckout>;
  pulumi: ReturnType<typeof openPulumi>;
}

/** Every step but `up` finds a working appliance, makes the data it needs, and leaves one. */
export interface Step {
  promise: string;
  /** A missed figure fails the test, but leaves the appliance fit for the later steps. */
  onlyMeasures?: true;
  run(t: Test, site: Site): Promise<void>;
}
