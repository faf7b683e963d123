import { controls } from '../../bot/telegram.ts';
import type { Stack } from '../../support/stack.ts';
import { download } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { openOffice } from '../operator/appliance.ts';
import { allAreHealthy, containers, disturbedSince, docker, logsOf } from '../operator/docker.ts';
import { TELEGRAM_URL } from '../rig/layout.ts';
import type { Step } from './step.ts';

const DEADLINE_MS = 300_000;
/** More than it takes to restart a program that does not answer. */
const FAILED_CHECKS = 9;

async function hangUntilRestarted(names: string[]) {
  const before = await containers();
  const freeze = 'read -r program _ </proc/1/task/1/children; kill -STOP $program';
  for (const name of names) await docker(['exec', `talon-${name}`, 'sh', '-c', freeze]);
  const haveRestarted = async () => {
    const disturbed = await disturbedSince(before);
    return names.every((name) => disturbed.includes(name));
  };
  await waitFor(haveRestarted, `${names.join()} to restart`, DEADLINE_MS);
}

export const hung: Step = {
  promise: 'a program that hangs is restarted, and one that waits for Postgres or Telegram is not',
  async run(t) {
    const { document, url } = await (await openOffice()).linked();
    const telegram = controls({ simulatorUrl: TELEGRAM_URL } as Stack);
    const before = await containers();
    await telegram.fault({ answer: 502 });
    await docker(['stop', 'talon-postgres']);

    // One for each kind of check: Node's, BusyBox's and Redis's own.
    const frozen = ['egress', 'prometheus', 'redis'];
    await hangUntilRestarted(frozen);
    t.match(await logsOf('egress'), 'restarts this container', 'the log says why');
    const hasWaited = async () =>
      (await containers()).bot.State.Health.FailingStreak >= FAILED_CHECKS;
    await waitFor(hasWaited, 'the bot to be unhealthy for long', DEADLINE_MS);
    await telegram.clearFaults();
    await docker(['start', 'talon-postgres']);
    await allAreHealthy();

    await hangUntilRestarted(['postgres']);
    await allAreHealthy();
    t.same(await disturbedSince(before), [...frozen, 'postgres'].sort(), 'no other was restarted');
    t.same(await download(url), document.bytes, 'documents are delivered again');
  },
};
