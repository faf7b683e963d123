import { availableParallelism, networkInterfaces, totalmem } from 'node:os';
import { getStack } from '@pulumi/pulumi';
import { publicAddressesOf } from '../../services/egress/public-address.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { readJobRuns, type JobRuns } from './job-runs.ts';
import type { StackConfig } from './pulumi-config.ts';
import type { HostSize } from './sizing.ts';
import { stageContext, type ImageExtras } from './stage-context.ts';

/** What the program asks of the machine that it runs on, which is also Docker's. */
export interface Machine {
  size: HostSize;
  platform: string;
  /** Its public ones. */
  addresses: string[];
  jobRuns(): Promise<JobRuns>;
  /** Gives the folder to build the application image from. */
  stage(extras: ImageExtras): Promise<string>;
}

/** Each kernel keeps a slightly different amount for itself, which must not resize the stack. */
const MEMORY_STEP_MIB = 512;

export function thisMachine(config: StackConfig): Machine {
  return {
    size: {
      memoryMiB: Math.ceil(totalmem() / 2 ** 20 / MEMORY_STEP_MIB) * MEMORY_STEP_MIB,
      cpus: availableParallelism(),
    },
    platform: `linux/${process.arch === 'x64' ? 'amd64' : process.arch}`,
    addresses: publicAddressesOf(networkInterfaces()),
    jobRuns: () => readJobRuns(config['docker:host']?.value),
    async stage(extras) {
      const context = packagePath('.image', getStack());
      await stageContext(context, extras);
      return context;
    },
  };
}
