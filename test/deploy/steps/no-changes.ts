import { containers, disturbedSince } from '../operator/docker.ts';
import type { Step } from './step.ts';

export const noChanges: Step = {
  promise: 'a second `up` changes nothing',
  async run(t, { pulumi }) {
    const before = await containers();
    await t.resolves(pulumi.up('--expect-no-changes', '--diff'), 'Pulumi finds no change');
    t.same(await disturbedSince(before), [], 'every container runs on');
  },
};
