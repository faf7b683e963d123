// Making a cluster and migrating it is the largest part of a stack's start. The runner does it once,
// and each test gets a copy. A file that is run without the runner makes its own.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';

export const TEMPLATE_VARIABLE = 'TALON_TEST_TEMPLATE';

/** Puts the template's cluster, and the secrets that open it, in a folder that has no state yet. */
export async function copyTemplate(dir: string): Promise<boolean> {
  const template = process.env[TEMPLATE_VARIABLE];
  if (!template || existsSync(join(dir, 'state'))) return false;
  // Unlike Node's `cp`, this keeps the owner, which Postgres checks.
  await execa('cp', ['-a', join(template, 'state'), dir]);
  return true;
}
