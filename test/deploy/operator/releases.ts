import { existsSync } from 'node:fs';
import { appendFile, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $, execa } from 'execa';
import { ensureFile } from '../../../infra/host/files.ts';
import { hostPaths } from '../../../infra/host/host.ts';
import { IN_VPS, PUBLIC_URL } from '../rig/layout.ts';
import type { Site } from '../steps/step.ts';
import { PASSPHRASE } from './pulumi.ts';

const MAIN = 'test/deploy/operator/vps-main.ts';

const git = async (cwd: string, ...words: string[]) =>
  (await $({ cwd })`git -c user.name=Test -c user.email=test@example.com ${words}`).stdout;

/**
 * Makes the checkout a deployed clone, and gives it a project to pull from. The installer needs a
 * host of its own, so here `bootstrap.sh` does only its last step, and `talon` runs the sources.
 */
export async function openReleases({ layout, checkout, pulumi }: Site, apiKey: string) {
  const { checkoutDir, operatorDir } = layout;
  const paths = hostPaths(checkoutDir, operatorDir);
  const script = (path: string, line: string) => ensureFile(path, `#!/bin/sh\n${line}\n`, 0o755);
  await ensureFile(paths.passphrase, PASSPHRASE);
  await ensureFile(paths.apiKey, apiKey);
  await script(
    join(paths.bin, 'talon'),
    `TALON_URL=${PUBLIC_URL} TALON_API_KEY=${apiKey} exec node services/cli/main.ts "$@"`,
  );

  const origin = join(operatorDir, 'origin');
  if (!existsSync(checkout.path('.git'))) {
    await script(checkout.path('bootstrap.sh'), `exec node ${MAIN} ${layout.dir} prepare`);
    await git(checkoutDir, 'init', '--initial-branch=main');
    await writeFile(checkout.path('.git/info/exclude'), 'node_modules\n');
    await git(checkoutDir, 'remote', 'add', 'origin', origin);
    await git(checkoutDir, 'config', 'branch.main.remote', 'origin');
    await git(checkoutDir, 'config', 'branch.main.merge', 'refs/heads/main');
  }
  if (await git(checkoutDir, 'status', '--porcelain')) {
    await git(checkoutDir, 'add', '--all');
    await git(checkoutDir, 'commit', '--message=The deployed version');
    await pulumi.up();
  }
  await rm(origin, { recursive: true, force: true });
  await git(operatorDir, 'clone', checkoutDir, origin);

  return {
    git: (...words: string[]) => git(checkoutDir, ...words),
    /** Commits a new version to the project. Each change is given the file's text, if it has any. */
    async publish(changes: Record<string, (text: string) => string>) {
      for (const [file, change] of Object.entries(changes)) {
        const text = await readFile(join(origin, file), 'utf8').catch(() => '');
        if (change(text) === text) throw new Error(`The change to ${file} changes nothing`);
        await writeFile(join(origin, file), change(text));
      }
      await git(origin, 'add', '--all');
      await git(origin, 'commit', '--message=A new version');
      return git(origin, 'rev-parse', 'HEAD');
    },
    /** `talon upgrade`, in a session of its own as over SSH. */
    upgrade() {
      const options = { cwd: checkoutDir, all: true, reject: false, detached: true } as const;
      const session = execa('nsenter', [...IN_VPS, 'node', MAIN, layout.dir], options);
      void session.then(({ all }) => appendFile(join(layout.logsDir, 'upgrade.log'), `${all}\n`));
      return session;
    },
    log: () => readFile(paths.system('/var/log/talon-upgrade.log'), 'utf8').catch(() => ''),
  };
}
