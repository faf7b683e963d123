import assert from 'node:assert/strict';
import type { Member } from '../../support/console.ts';
import type { hostCommands } from '../host-commands.ts';
import type { Rig } from '../rig.ts';

/** One pass over the features, at one size. */
export interface Round {
  rig: Rig;
  /** Keeps this round's clients, folders and titles apart from the others'. */
  name: string;
  talon: Awaited<ReturnType<typeof hostCommands>>['talon'];
  member: Member;
  time: <T>(work: string, job: () => Promise<T>) => Promise<T>;
  /** This round's share of a count that is given at full size. */
  sized: (count: number) => number;
}

export const DEADLINE_MS = 600_000;

/** A refusal is quick, and must not pass for a figure. */
export async function accepted<T extends { status: number }>(answer: Promise<T>) {
  const { status } = await answer;
  assert.ok(status < 400, `The answer was ${status}`);
  return answer;
}
