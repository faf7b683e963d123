import { appendFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { IN_VPS, type Layout } from '../rig/layout.ts';

const STACK = 'production';
export const PASSPHRASE = 'a passphrase for the test';

/** The real CLI, run on the VPS, with a file backend and a passphrase. */
export function openPulumi(layout: Layout) {
  const stateDir = join(layout.operatorDir, 'state');

  /** Never throws for an exit code. `all` is everything that the operator would see. */
  async function attempt(...args: string[]) {
    const result = await execa('nsenter', [...IN_VPS, 'pulumi', '--non-interactive', ...args], {
      cwd: layout.checkoutDir,
      env: {
        PULUMI_BACKEND_URL: `file://${stateDir}`,
        PULUMI_CONFIG_PASSPHRASE: PASSPHRASE,
        PULUMI_SKIP_UPDATE_CHECK: 'true',
        PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: 'true',
      },
      all: true,
      reject: false,
      timeout: 1_200_000,
    });
    await appendFile(join(layout.logsDir, 'pulumi.log'), `$ pulumi ${args[0]}\n${result.all}\n`);
    return result;
  }

  async function run(...args: string[]) {
    const { failed, all, stdout } = await attempt(...args);
    if (failed) {
      console.error(all.slice(Math.max(0, all.indexOf('Diagnostics:'))));
      throw new Error(`pulumi ${args[0]} failed`);
    }
    return stdout;
  }

  const unattended = ['--yes', '--skip-preview'];
  const flags = (flag: string, values: object) =>
    Object.entries(values).flatMap(([key, value]) => [flag, `${key}=${value}`]);
  return {
    stateDir,
    attempt,
    run,
    async init() {
      await mkdir(stateDir, { recursive: true });
      await run('stack', 'select', '--create', STACK);
    },
    configure: (plain: object, secret: object = {}) =>
      run('config', 'set-all', ...flags('--plaintext', plain), ...flags('--secret', secret)),
    async generatedSecrets() {
      const config = JSON.parse(await run('config', '--json', '--show-secrets'));
      return JSON.parse(config['talon:secrets']?.value ?? '{}');
    },
    up: (...args: string[]) => run('up', ...unattended, ...args),
    attemptUp: (...args: string[]) => attempt('up', ...unattended, ...args),
    destroy: () => run('destroy', ...unattended),
  };
}
