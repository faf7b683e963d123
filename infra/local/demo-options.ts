import { z } from 'zod';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { wholeNumber } from '../../services/platform/config/quantities.ts';
import { schemaFaults } from '../../services/platform/config/schema-faults.ts';
import { faultList, OperatorError } from '../../services/platform/operator-error.ts';
import { POLICY_SCHEMAS } from '../stack/policies.ts';
import type { LocalOptions } from './local-stack.ts';
import { SAMPLE_OFFICE } from './samples/sample-data.ts';

/** The flags of `talon demo`, unchecked. */
export interface DemoFlags {
  dir?: string;
  port?: string;
  policies?: string;
  issuers?: string;
  tls?: boolean;
  unpaced?: boolean;
  media?: boolean;
}

/** As many as Postgres has connections for. */
const MAX_ISSUERS = 16;
const WORKERS = 3;

const flagsSchema = z.object({
  dir: z.string().min(1, 'expected a folder').default('.demo'),
  // 0 picks a free one.
  port: wholeNumber(0, 65_535)
    .default(8080)
    .transform((port) => port || undefined),
  issuers: wholeNumber(1, MAX_ISSUERS).default(1),
  tls: z.boolean().default(false),
  unpaced: z.boolean().default(false),
  media: z.boolean().default(true),
});

/** Throws one error for all that is wrong with the flags and the policies. */
export function demoOptions(flags: DemoFlags): LocalOptions {
  const { data, error } = flagsSchema.safeParse(flags);
  const faults: Error[] = [];
  if (error) {
    const lines = schemaFaults(error).map(({ text }) => `--${text}`);
    faults.push(faultList('The flags have faults:', lines));
  }
  try {
    const policies = loadPolicies(POLICY_SCHEMAS, flags.policies);
    if (data) {
      const { unpaced, ...rest } = data;
      return { ...rest, workers: WORKERS, paced: !unpaced, policies, office: SAMPLE_OFFICE };
    }
  } catch (fault) {
    if (!(fault instanceof OperatorError)) throw fault;
    faults.push(fault);
  }
  throw new OperatorError(faults.map(({ message }) => message).join('\n'));
}
