import { readFileSync } from 'node:fs';
import { heapLimitMiB, memoryLimitMiB } from '../../infra/docker/sizing.ts';
import type { Component } from '../../infra/stack/component.ts';
import { families } from '../bench/processes.ts';

const SMALLEST_HOST = { memoryMiB: 2_048, cpus: 1 };

export const containerLimitMiB = ({ memory }: Component) => memoryLimitMiB(memory, SMALLEST_HOST);

/** The heap that each service has in its container. The simulator has no container. */
export const limitHeaps = ({ name, program, memory }: Component) =>
  program === 'talon' && name !== 'simulator'
    ? { NODE_OPTIONS: `--max-old-space-size=${heapLimitMiB(memory, SMALLEST_HOST)}` }
    : {};

/**
 * The resident peaks of a process and its children, added up. The program's own file is left out:
 * containers share its pages, and the kernel drops them before it kills anything.
 */
export function peakMiB(root: number) {
  const peaksKiB = families({ root })[0].members.map(({ pid }) => {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const kiB = (field: string) => Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(status)[1]);
    return kiB('VmHWM') - kiB('RssFile');
  });
  return Math.ceil(peaksKiB.reduce((sum, peak) => sum + peak) / 1024);
}
