import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';

/** USER_HZ is 100 on every Linux that Node runs on. */
const TICK_MS = 10;

/** Process ids by name. Each stands for itself and all its descendants. */
export type Roots = Record<string, number>;

/** Undefined if the process has ended meanwhile. */
function unlessEnded<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (!['ENOENT', 'ESRCH'].includes(error.code)) throw error;
  }
}

function statOf(pid: number) {
  const text = unlessEnded(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  if (!text) return undefined;
  const [, parent, ...rest] = text.slice(text.lastIndexOf(')') + 2).split(' ');
  // User and system time, its own and that of the children it has reaped.
  const ticks = rest.slice(9, 13).reduce((sum, field) => sum + Number(field), 0);
  return { pid, parent: Number(parent), cpuMs: ticks * TICK_MS };
}

/** Parents come before their children. */
export function families(roots: Roots) {
  const all = globSync('[0-9]*', { cwd: '/proc' }).flatMap((pid) => statOf(Number(pid)) ?? []);
  return Object.entries(roots).map(([name, root]) => {
    const members = all.filter(({ pid }) => pid === root);
    if (members.length === 0) throw new Error(`${name} has died`);
    for (const { pid } of members) members.push(...all.filter(({ parent }) => parent === pid));
    return { name, members };
  });
}

/** Every thread of every process. Those started later inherit the core. */
export async function pin(roots: Roots, core: number) {
  for (const { pid } of families(roots).flatMap(({ members }) => members)) {
    await execa('taskset', ['-acp', String(core), String(pid)]).catch((error) => {
      if (statOf(pid)) throw error;
    });
  }
}

/** Adds up the time, and the CPU time by name, of every piece of work that it is given. */
export class Meter {
  readonly #roots: Roots;
  readonly cpuMs: Record<string, number> = {};
  clientCpuMs = 0;
  seconds = 0;

  constructor(roots: Roots) {
    this.#roots = roots;
  }

  #count(sign: number) {
    for (const { name, members } of families(this.#roots)) {
      for (const { cpuMs } of members) this.cpuMs[name] = (this.cpuMs[name] ?? 0) + sign * cpuMs;
    }
  }

  async time<T>(work: () => Promise<T>) {
    this.#count(-1);
    const [clientMs, startedAt] = [statOf(process.pid).cpuMs, performance.now()];
    const result = await work();
    this.seconds += (performance.now() - startedAt) / 1000;
    this.clientCpuMs += statOf(process.pid).cpuMs - clientMs;
    this.#count(1);
    return result;
  }

  get serverCpuMs() {
    return Object.values(this.cpuMs).reduce((sum, ms) => sum + ms);
  }
}

function peakMegabytes(pid: number) {
  const status = unlessEnded(() => readFileSync(`/proc/${pid}/status`, 'utf8'));
  return (Number(status?.match(/^VmHWM:\s+(\d+)/m)?.[1] ?? 0) * 1024) / 1e6;
}

/** By name, in MB. A page that processes share, as Postgres's do, counts once. */
export function megabytesInUse(roots: Roots) {
  const kibOf = (pid: number) => {
    const text = unlessEnded(() => readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'));
    return Number(text?.match(/^Pss:\s+(\d+)/m)?.[1] ?? 0);
  };
  const used = families(roots).map(({ name, members }): [string, number] => [
    name,
    (members.reduce((sum, { pid }) => sum + kibOf(pid), 0) * 1024) / 1e6,
  ]);
  return Object.fromEntries(used);
}

/** By name, the most that the work adds to the resident memory of any one process, in MB. */
export async function memoryAddedBy<T>(roots: Roots, work: () => Promise<T>) {
  const before = new Map<number, number>();
  for (const { pid } of families(roots).flatMap(({ members }) => members)) {
    // Sets the kernel's high-water mark back to the present size.
    unlessEnded(() => writeFileSync(`/proc/${pid}/clear_refs`, '5'));
    before.set(pid, peakMegabytes(pid));
  }
  const result = await work();
  const added = families(roots).map(({ name, members }): [string, number] => [
    name,
    Math.max(0, ...members.map(({ pid }) => peakMegabytes(pid) - (before.get(pid) ?? 0))),
  ]);
  return { result, addedMegabytes: Object.fromEntries(added) };
}
