import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Layout } from '../rig/layout.ts';
import { containers } from './docker.ts';

const V1 = '/sys/fs/cgroup/memory';

const numberAfter = (label: string, text: string) =>
  Number(new RegExp(`^${label}\\s+(\\d+)`, 'm').exec(text)?.[1]);

/** The control group above all the containers. */
export function openStackMemory({ cgroup }: Layout) {
  const isV1 = existsSync(V1);
  const dir = join(isV1 ? V1 : '/sys/fs/cgroup', cgroup);
  const read = (...path: string[]) => readFile(join(dir, ...path), 'utf8');

  async function ofEach(measure: (id: string) => Promise<number>) {
    const running = Object.entries(await containers()).filter(([, { State }]) => State.Running);
    const entries = running.map(async ([name, { Id }]) => [name, await measure(Id)] as const);
    return Object.fromEntries((await Promise.all(entries)).sort());
  }

  /** A process that has just ended holds nothing. */
  const proportionalBytes = (pid: string) =>
    readFile(`/proc/${pid}/smaps_rollup`, 'utf8').then(
      (text) => 1_024 * (numberAfter('Pss:', text) || 0),
      () => 0,
    );

  return {
    /** Holds the containers together within this, page cache included. */
    limit: (bytes: number) =>
      writeFile(join(dir, isV1 ? 'memory.limit_in_bytes' : 'memory.max'), String(bytes)),
    /** `docker stats` would leave out the programs' own pages, which the engine read first. */
    bytes: () =>
      ofEach(async (id) => {
        const pids = (await read(id, 'cgroup.procs')).split('\n').filter(Boolean);
        return (await Promise.all(pids.map(proportionalBytes))).reduce((a, b) => a + b, 0);
      }),
    /** Of any process. Docker tells only of a container's first. */
    kills: () =>
      ofEach(async (id) =>
        numberAfter('oom_kill', await read(id, isV1 ? 'memory.oom_control' : 'memory.events')),
      ),
  };
}

export const totalOf = (each: Record<string, number>) =>
  Object.values(each).reduce((a, b) => a + b, 0);

export const inMegabytes = (each: Record<string, number>) =>
  Object.entries({ ...each, total: totalOf(each) })
    .map(([name, bytes]) => `${name} ${Math.round(bytes / 1e6)} MB`)
    .join(', ');
