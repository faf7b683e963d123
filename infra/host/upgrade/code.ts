import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Host } from '../host.ts';
import { must } from '../runner.ts';
import { upgradePath } from './journal.ts';

/** What the installer makes of the sources. Making them again would need the network. */
const BUILT = ['node_modules', 'dist'];

const git = ({ run }: Host, words: string[], advice = ''): Promise<string> =>
  must(run, ['git', ...words], { advice, env: { GIT_TERMINAL_PROMPT: '0' } });

export const headCommit = (host: Host): Promise<string> =>
  git(host, ['rev-parse', 'HEAD'], 'Going back needs git, and a checkout that is a clone.');

export async function hasCommit({ run }: Host, commit: string): Promise<boolean> {
  return (await run(['git', 'cat-file', '-e', `${commit}^{commit}`])).ok;
}

export async function migrationsAt(host: Host, commit: string): Promise<string[]> {
  const paths = await git(host, ['ls-tree', '--name-only', commit, 'services/migrations/']);
  return paths.split('\n').map((path) => basename(path));
}

export async function pullCode(host: Host): Promise<void> {
  const advice = 'To deploy the commit that is checked out, type: talon upgrade --no-git-pull';
  await git(host, ['pull', '--quiet', '--ff-only', '--no-rebase'], advice);
}

/**
 * Hard links take no room, and neither npm nor the build writes into an existing file. Each folder
 * is swapped by renames, so that an interruption leaves it whole or missing.
 */
async function linkBuilt(host: Host, from: string, to: string): Promise<void> {
  const [draft, replaced] = [upgradePath(host, 'draft'), upgradePath(host, 'replaced')];
  for (const name of BUILT.filter((each) => existsSync(join(from, each)))) {
    for (const left of [draft, replaced]) await rm(left, { recursive: true, force: true });
    await must(host.run, ['cp', '--archive', '--link', join(from, name), draft], { advice: '' });
    if (existsSync(join(to, name))) await rename(join(to, name), replaced);
    await rename(draft, join(to, name));
  }
}

export const keepCode = (host: Host): Promise<void> =>
  linkBuilt(host, host.paths.checkout, upgradePath(host));

/** The operator's uncommitted edits stay. */
export async function restoreCode(host: Host, commit: string): Promise<void> {
  await linkBuilt(host, upgradePath(host), host.paths.checkout);
  await git(host, ['reset', '--quiet', '--keep', commit]);
}
