import type { Step } from './step.ts';

/** For a rig that was kept, after an edit. */
export const pull: Step = {
  promise: 'the working tree is deployed',
  async run(t, { checkout, pulumi }) {
    await checkout.pull();
    await t.resolves(pulumi.up(), '`up` succeeds');
  },
};
