import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { sql } from 'slonik';
import { families } from '../../bench/processes.ts';
import { call, postJson } from '../../support/api.ts';
import type { Stack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { fillSmallDisk } from './small-disk.ts';

export interface Target {
  stack: Stack;
  redis: Redis;
  diskBytes: number;
}

/** Resolves when the fault ends. Nothing is mended: a killed process is left to its supervisor. */
type Fault = (target: Target, lastsMs: number) => Promise<void>;

/** More than the 1 GB of log that Postgres may keep for reuse. */
const MAX_WAL_SEGMENTS = 70;
const MAX_REDIS_MIB = 1_024;

const kill =
  (name: string): Fault =>
  async ({ stack }) => {
    const pid = await waitFor(() => stack.pids[name], `${name} to run`);
    // Stopped first, so that it neither starts another child nor sees one die.
    process.kill(pid, 'SIGSTOP');
    for (const child of families({ [name]: pid })[0].members.slice(1)) {
      process.kill(child.pid, 'SIGKILL');
    }
    await stack.kill(name);
  };

const telegram =
  (fault: object): Fault =>
  async ({ stack }, lastsMs) => {
    const { status } = await postJson(`${stack.simulatorUrl}/faults`, fault);
    if (status !== 200) throw new Error(`The simulator answered ${status} to a fault`);
    await sleep(lastsMs);
    await call(`${stack.simulatorUrl}/faults`, { method: 'DELETE' });
  };

const telegramSlow: Fault = async ({ stack }, lastsMs) => {
  process.kill(stack.pids.simulator, 'SIGSTOP');
  await sleep(lastsMs);
  process.kill(stack.pids.simulator, 'SIGCONT');
};

const redisFull: Fault = async ({ redis }, lastsMs) => {
  const keys: string[] = [];
  try {
    while (keys.push(`filler:${keys.length}`) < MAX_REDIS_MIB) {
      await redis.setrange(keys.at(-1), 1_000_000, 'x');
    }
    throw new Error('Redis never filled');
  } catch (error) {
    if (!error.message.startsWith('OOM')) throw error;
  }
  await sleep(lastsMs);
  await redis.del(keys);
};

/** Postgres writes its log into files made ahead, and so may not notice a full disk for long. */
async function useUpWal({ database }: Stack) {
  for (let segment = 0; segment < MAX_WAL_SEGMENTS; segment++) {
    const next = sql.unsafe`select pg_logical_emit_message(true, 'soak', ''), pg_switch_wal()`;
    if (!(await database.query(next).catch(() => false))) return;
  }
  throw new Error('Postgres never ran out of room for its log');
}

const diskFull =
  (then?: (stack: Stack) => Promise<void>): Fault =>
  async ({ stack, diskBytes }, lastsMs) => {
    await using filler = await fillSmallDisk(join(stack.dir, 'state'), diskBytes);
    await then?.(stack);
    for (let waitedMs = 0; waitedMs < lastsMs; waitedMs += 100) {
      await Promise.all([filler.topUp(), sleep(100)]);
    }
  };

export const FAULTS: Record<string, Fault> = {
  ...Object.fromEntries(
    ['issuer', 'bot', 'office', 'nginx', 'postgres', 'redis'].map((name) => [
      `${name} killed`,
      kill(name),
    ]),
  ),
  'redis full': redisFull,
  'disk full': diskFull(),
  'disk full, postgres panics': diskFull(useUpWal),
  'telegram slow': telegramSlow,
  'telegram never answers': telegram({ answer: 'hang', after: true }),
  'telegram refuses, 429': telegram({ answer: 429 }),
  'telegram refuses, 502': telegram({ answer: 502 }),
  'telegram absent': telegram({ answer: 'cut' }),
};
