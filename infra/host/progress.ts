import { z } from 'zod';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { ensureFile, readIfPresent } from './files.ts';
import type { Host } from './host.ts';

/** What cannot be read off the host itself: what is still owed, and what must not be repeated. */
const progress = z.looseObject({
  /** The address that DNS should name, on a host behind NAT. */
  publicAddress: z.string().optional(),
  /** The safeguards that the operator chose to go without, and is not asked about again. */
  declined: z.array(z.string()).optional(),
  firewallEnabled: z.boolean().optional(),
  /** The operator has been shown an API key and the first invitation. */
  welcomed: z.boolean().optional(),
  /** The checksum of the last kit that the operator was told to copy. */
  announcedKit: z.string().optional(),
  owedRestore: z
    .object({ snapshot: z.string().optional(), salvage: z.boolean().optional() })
    .optional(),
  owedWebhook: z.boolean().optional(),
  /** Postgres may still expect this, rather than the password in the stack. */
  formerOwnerPassword: z.string().optional(),
});
export type Progress = z.output<typeof progress>;

export async function readProgress({ paths }: Host): Promise<Progress> {
  const text = await readIfPresent(paths.progress);
  try {
    return progress.parse(JSON.parse(text ?? '{}'));
  } catch {
    throw new OperatorError(`${paths.progress} is damaged. Delete it, and run this again.`);
  }
}

export async function recordProgress(host: Host, change: Progress): Promise<void> {
  const next = progress.parse({ ...(await readProgress(host)), ...change });
  await ensureFile(host.paths.progress, `${JSON.stringify(next, null, 2)}\n`);
}
