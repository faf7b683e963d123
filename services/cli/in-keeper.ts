import { keeperCommand } from '../../infra/docker/keeper-command.ts';
import { CommandError } from '../platform/terminal/command-error.ts';

/** Runs one of the keeper's own programs in its container. `what` is as in `restore`. */
export async function runInKeeper(
  what: 'restore' | 'move' | 'reseal',
  flags: string[] = [],
): Promise<void> {
  const { execa } = await import('execa');
  const [docker, ...words] = keeperCommand(what, ...flags);
  // Its report goes to stderr, which leaves stdout to the result.
  const { failed, code } = await execa(docker, words, {
    stdio: ['ignore', 2, 2],
    reject: false,
  });
  if (!failed) return;
  throw new CommandError(
    `${what}-failed`,
    code === 'ENOENT' ? 'There is no docker command here.' : `The ${what} failed.`,
    "It runs on the appliance's own host, as root, while the container talon-keeper is up.",
  );
}
