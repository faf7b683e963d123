import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';

/** USER_HZ is 100 on every Linux that Node runs on. */
const TICK_MS = 10;
const SAMPLE_EVERY_MS = 200;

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
  const [user, system, ...reaped] = rest.slice(9, 13).map((ticks) => Number(ticks) * TICK_MS);
  const childrenMs = reaped[0] + reaped[1];
  return { pid, parent: Number(parent), cpuMs: user + system + childrenMs, childrenMs };
}

/** Parents come before their children. */
export function families(roots: Roots, { mayEnd = false } = {}) {
  const all = globSync('[0-9]*', { cwd: '/proc' }).flatMap((pid) => statOf(Number(pid)) ?? []);
  return Object.entries(roots).map(([name, root]) => {
    const members = all.filter(({ pid }) => pid === root);
    if (members.length === 0 && !mayEnd) throw new Error(`${name} has died`);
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
  /** The part of the client's that went to the commands that it ran. */
  childrenCpuMs = 0;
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
    const [before, startedAt] = [statOf(process.pid), performance.now()];
    const result = await work();
    this.seconds += (performance.now() - startedAt) / 1000;
    const after = statOf(process.pid);
    this.clientCpuMs += after.cpuMs - before.cpuMs;
    this.childrenCpuMs += after.childrenMs - before.childrenMs;
    this.#count(1);
    return result;
  }

  get serverCpuMs() {
    return Object.values(this.cpuMs).reduce((sum, ms) => sum + ms, 0);
  }
}

function peakMegabytes(pid: number) {
  const status = unlessEnded(() => readFileSync(`/proc/${pid}/status`, 'utf8'));
  return (Number(status?.match(/^VmHWM:\s+(\d+)/m)?.[1] ?? 0) * 1024) / 1e6;
}

/** By name, in MB. A page that processes share, as Postgres's do, counts once. */
export function megabytesInUse(roots: Roots, options?: { mayEnd: boolean }) {
  const kibOf = (pid: number) => {
    const text = unlessEnded(() => readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'));
    return Number(text?.match(/^Pss:\s+(\d+)/m)?.[1] ?? 0);
  };
  const used = families(roots, options).map(({ name, members }): [string, number] => [
    name,
    (members.reduce((sum, { pid }) => sum + kibOf(pid), 0) * 1024) / 1e6,
  ]);
  return Object.fromEntries(used);
}

/** The most that these processes use together until `ended`, in MB. A root may end first. */
export async function watchPeakMegabytes(roots: Roots, ended: AbortSignal) {
  let peak = 0;
  for (; !ended.aborted; await sleep(SAMPLE_EVERY_MS)) {
    const used = Object.values(megabytesInUse(roots, { mayEnd: true }));
    peak = Math.max(
      peak,
      used.reduce((sum, each) => sum + each),
    );
  }
  return peak;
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
