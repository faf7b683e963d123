import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The part of a tap test that the harness uses, so that a benchmark can stand in for one. */
export interface Lifetime {
  teardown(step: () => unknown): void;
  setTimeout?(ms: number): void;
}

/** The runner's, which is longer for the long tests. tap's own 30 s is too little for real servers. */
const TEST_DEADLINE_MS = 1_000 * Number(process.env.TAP_TIMEOUT ?? 600);

/** Whatever is put in the answer is disposed of, last first, when the test ends. */
export function heldBy(t: Lifetime): AsyncDisposableStack {
  const held = new AsyncDisposableStack();
  t.setTimeout?.(TEST_DEADLINE_MS);
  t.teardown(() => held.disposeAsync());
  return held;
}

export async function temporaryDir(held: AsyncDisposableStack): Promise<string> {
  const dir = await mkdtemp(join(tmpdir(), 'talon-'));
  held.defer(() => rm(dir, { recursive: true, force: true }));
  return dir;
}
