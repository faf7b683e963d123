type KeeperProgram = 'first-key' | 'move' | 'reseal' | 'restore';

/** Otherwise a long run lets the young generation grow by 50 MB, within the keeper's limit. */
export const KEEPER_FLAGS = ['--max-semi-space-size=2', '--heap-growing-percent=30'];

/** The command that runs one of the keeper's own programs in its container. */
export function keeperCommand(program: KeeperProgram, ...words: string[]): [string, ...string[]] {
  // A restore spares the caller's own key. Given by name, it shows in no list of processes.
  const env = program === 'restore' ? ['--env', 'TALON_API_KEY'] : [];
  const main = `dist/services/keeper/${program}/main.js`;
  return ['docker', 'exec', ...env, 'talon-keeper', 'node', ...KEEPER_FLAGS, main, ...words];
}
