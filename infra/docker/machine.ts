import { existsSync } from 'node:fs';
import { availableParallelism, networkInterfaces, totalmem } from 'node:os';
import { getStack } from '@pulumi/pulumi';
import { publicAddressesOf } from '../../services/platform/egress/public-address.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { openEngine, type Engine } from './engine.ts';
import { readHostMtu } from './host-mtu.ts';
import type { StackConfig } from './pulumi-config.ts';
import type { HostSize } from './sizing.ts';
import { stageContext, type ImageExtras } from './stage-context.ts';
import { CLOSED_FILE, RENEW_IMAGES } from './upgrade-signals.ts';

/** What the program asks of the machine that it runs on, which is also Docker's. */
export interface Machine {
  size: HostSize;
  platform: string;
  /** Its public ones. */
  addresses: string[];
  mtu(): Promise<number>;
  engine: Engine;
  /** What `talon upgrade` asks of this run. */
  upgrade: { renewsImages: boolean; isClosed: boolean };
  /** Gives the folder to build the application image from. */
  stage(extras: ImageExtras): Promise<string>;
}

/** Each kernel keeps a slightly different amount for itself, which must not resize the stack. */
const MEMORY_STEP_MIB = 512;

export function thisMachine(config: StackConfig, env: NodeJS.ProcessEnv): Machine {
  const renewsImages = env[RENEW_IMAGES] !== undefined;
  return {
    size: {
      memoryMiB: Math.ceil(totalmem() / 2 ** 20 / MEMORY_STEP_MIB) * MEMORY_STEP_MIB,
      cpus: availableParallelism(),
    },
    platform: `linux/${process.arch === 'x64' ? 'amd64' : process.arch}`,
    addresses: publicAddressesOf(networkInterfaces()),
    mtu: readHostMtu,
    engine: openEngine(config['docker:host']?.value, renewsImages),
    upgrade: { renewsImages, isClosed: existsSync(packagePath(CLOSED_FILE)) },
    async stage(extras) {
      const context = packagePath('.image', getStack());
      await stageContext(context, extras);
      return context;
    },
  };
}
