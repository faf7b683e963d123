import { containers } from '../operator/docker.ts';
import { inMegabytes, openStackMemory, totalOf } from '../operator/stack-memory.ts';
import type { Step } from './step.ts';

export const memory: Step = {
  promise: 'the stack rests within 900 MB, and every container within its limit',
  async run(t, { layout }) {
    const usage = await openStackMemory(layout).bytes();
    t.comment(inMegabytes(usage));
    t.ok(
      Object.values(usage).every((bytes) => bytes > 0),
      'every container was measured',
    );
    t.ok(totalOf(usage) <= 900e6, 'the whole stack');
    for (const [name, { HostConfig, State, RestartCount }] of Object.entries(await containers())) {
      t.same(
        { limited: HostConfig.Memory > 0, killed: State.OOMKilled, restarts: RestartCount },
        { limited: true, killed: false, restarts: 0 },
        name,
      );
    }
  },
};
