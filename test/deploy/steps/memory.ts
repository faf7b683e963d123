import { containers, docker, linesOf } from '../operator/docker.ts';
import type { Step } from './step.ts';

export const memory: Step = {
  promise: 'every container rests within its limit on the smallest plan',
  async run(t) {
    const usage = await docker(['stats', '--no-stream', '--format={{.Name}}: {{.MemUsage}}']);
    for (const line of linesOf(usage).sort()) t.comment(line);
    for (const [name, { HostConfig, State, RestartCount }] of Object.entries(await containers())) {
      t.same(
        { limited: HostConfig.Memory > 0, killed: State.OOMKilled, restarts: RestartCount },
        { limited: true, killed: false, restarts: 0 },
        name,
      );
    }
  },
};
