import { RENEW_IMAGES } from '../../docker/upgrade-signals.ts';
import type { Host } from '../host.ts';
import { pulumi } from '../pulumi.ts';
import { writeKit } from '../recovery-kit.ts';
import { MINUTE_MS } from '../runner.ts';
import { readConfig } from '../stack-config.ts';

/**
 * The new version's part in `talon upgrade`: the slow work and the refusals of a deploy, while the
 * earlier version still serves. A preview touches no container.
 */
export async function prepareDeploy(host: Host): Promise<void> {
  await writeKit(host, await readConfig(host));
  host.say('==> Pulling and building the images');
  await pulumi(host, ['preview'], {
    env: { [RENEW_IMAGES]: 'true' },
    shown: true,
    timeoutMs: 60 * MINUTE_MS,
    advice: '',
  });
}
