type KeeperProgram = 'first-key' | 'move' | 'restore';

/** The command that runs one of the keeper's own programs in its container. */
export function keeperCommand(program: KeeperProgram, ...words: string[]): [string, ...string[]] {
  // A restore spares the caller's own key. Given by name, it shows in no list of processes.
  const env = program === 'restore' ? ['--env', 'TALON_API_KEY'] : [];
  const main = `dist/services/keeper/${program}/main.js`;
  return ['docker', 'exec', ...env, 'talon-keeper', 'node', main, ...words];
}
