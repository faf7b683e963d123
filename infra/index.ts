import { RunError } from '@pulumi/pulumi';
import { OperatorError } from '../services/platform/operator-error.ts';
import { deployAppliance } from './docker/appliance.ts';
import { thisMachine } from './docker/machine.ts';
import { pulumiConfig } from './docker/pulumi-config.ts';

const config = pulumiConfig();
const machine = thisMachine(config, process.env);

export const { url, bot } = await deployAppliance(config, machine).catch((error: unknown) => {
  // Pulumi prints a RunError without a stack trace.
  throw error instanceof OperatorError ? new RunError(error.message) : error;
});
