// The kernel shares a program's pages between containers only if they run the very same file. The
// keeper's image is built on Postgres's, so its Node is a second file, and would take 50 MB more.
// Every service therefore runs one copy, from a volume that none of them can write to.
import type { Component } from '../stack/component.ts';
import { volumeDir } from './docker-placement.ts';
import { PROGRAMS } from './programs.ts';
import { isJob } from './rollout-order.ts';

export const SHARED_NODE = `${volumeDir('node')}/node`;

/** The rename leaves running services their old file, and a copy that was cut short unused. */
export const COPY_NODE = [
  'sh',
  '-ec',
  'own=$(command -v node); cmp -s "$own" "$0" || { cp "$own" "$0.new"; sync "$0.new"; mv "$0.new" "$0"; }; "$0" --version',
  SHARED_NODE,
];

export function withSharedNode(component: Component): Component {
  const { program, command, mounts } = component;
  if (!PROGRAMS[program].runsNode || isJob(component)) return component;
  return {
    ...component,
    command: command.with(0, SHARED_NODE),
    mounts: [...mounts, { volume: 'node', writable: false }],
  };
}
