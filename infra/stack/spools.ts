import type { VolumeName } from './component.ts';
import { workerNames, type Deployment } from './deployment.ts';

// Each worker has a spool that no other worker can write to. The bot copies a finished file from
// there into its own, `spool`, which no worker can write to.

/** Clear of the images' accounts, and of those that a host gives to people. */
const FIRST_WORKER_USER = 10_001;

export interface WorkerSpool {
  worker: string;
  /** Whom the worker runs as, and so who owns the volume. */
  user: number;
  volume: VolumeName;
}

export function workerSpools(deployment: Deployment): WorkerSpool[] {
  return workerNames(deployment).map((worker, index) => ({
    worker,
    user: FIRST_WORKER_USER + index,
    volume: `spool-${worker}`,
  }));
}
