import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { openCheckout } from '../operator/checkout.ts';
import type { Layout } from '../rig/layout.ts';
import type { Vps } from './vps.ts';

/** This working tree, committed or not, as one file that git can clone. */
export async function bundleWorkingTree({ dir, checkoutDir }: Layout): Promise<string> {
  const checkout = openCheckout(checkoutDir);
  await checkout.pull();
  await rm(checkout.path('node_modules'));
  const [git, bundle] = [$({ cwd: checkoutDir }), join(dir, 'talon.bundle')];
  await git`git init --initial-branch=main`;
  await git`git add --all`;
  await git`git -c user.name=Test -c user.email=test@example.com commit --message=Talon`;
  await git`git bundle create ${bundle} HEAD main`;
  return bundle;
}

/** As docs/install.md says to. */
export async function clone(vps: Vps, bundle: string) {
  await vps.put(bundle, '/root/talon.bundle');
  await vps.run('apt-get update && apt-get install -y git');
  await vps.run('git clone /root/talon.bundle /root/talon');
}
