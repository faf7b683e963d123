import type { Memory } from '../stack/component.ts';
import type { Placement } from '../stack/placement.ts';
import { POSTGRES_MEMORY } from '../stack/postgres.ts';
import { REDIS_MEMORY } from '../stack/redis.ts';

export interface HostSize {
  memoryMiB: number;
  cpus: number;
}

const SMALLEST_HOST_MIB = 2_048;
/**
 * What the kernel and Docker need. The ceilings add up to more than the rest, since the services do
 * not peak together. Those of media, which strangers drive, leave the others `DOCUMENTS_MIB`.
 */
export const SYSTEM_MIB = 200;
export const DOCUMENTS_MIB = 600;
const MAX_ISSUERS = 4;
/** The most that the pools of the issuers, the bot and the office may take together. */
const POOLED_CONNECTIONS = 160;
/** For the small pools of the other services, for backups, and for the operator. */
const OTHER_CONNECTIONS = 40;
/** On every host. A larger one has each of them take more videos at once. */
export const WORKERS = 3;

export function memoryLimitMiB({ baseMiB, share }: Memory, host: HostSize): number {
  return baseMiB + Math.floor(share * Math.max(0, host.memoryMiB - SMALLEST_HOST_MIB));
}

/** The rest of a Node process's limit is for its code, its buffers and its young objects. */
export function heapLimitMiB(memory: Memory, host: HostSize): number {
  return Math.floor(memoryLimitMiB(memory, host) * 0.6);
}

/** An issuer keeps one core busy. It gets one of every four, given 4 GB to go with it. */
export function issuerCount({ cpus, memoryMiB }: HostSize): number {
  return Math.max(1, Math.floor(Math.min(cpus / 4, memoryMiB / 4_096, MAX_ISSUERS)));
}

export function sizesFor(host: HostSize, issuers: number = issuerCount(host)): Placement['sizes'] {
  const pools = issuers + 2;
  const poolSize = Math.min(
    6 + 2 * host.cpus,
    Math.floor(host.memoryMiB / 256),
    20,
    Math.floor(POOLED_CONNECTIONS / pools),
  );
  return {
    nginxWorkers: Math.min(Math.ceil(host.cpus / 2), Math.ceil(host.memoryMiB / 2_048), 8),
    poolSize,
    // Postgres sets memory aside for each at its start, used or not.
    postgresConnections: pools * poolSize + OTHER_CONNECTIONS,
    postgresBuffersMiB: Math.floor(memoryLimitMiB(POSTGRES_MEMORY, host) / 4),
    // A rewrite of Redis's log forks the process, which can double it.
    redisMiB: Math.floor(memoryLimitMiB(REDIS_MEMORY, host) * 0.4),
  };
}
