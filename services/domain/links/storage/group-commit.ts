import { setImmediate as nextTurn } from 'node:timers/promises';
import { OperatorError } from '../../../platform/operator-error.ts';

/** One caller's work, and the promise that the caller waits on. */
export interface Task<Work> {
  work: Work;
  retries: number;
  resolve: (outcome: unknown) => void;
  reject: (error: unknown) => void;
}

/**
 * Commits one group. It must resolve each task or pass it to `retry`. If it throws, every waiting
 * task fails.
 */
export type CommitGroup<Work> = (
  tasks: Task<Work>[],
  retry: (task: Task<Work>) => void,
) => Promise<void>;

/**
 * No browser waits for `background` work, such as a stream's close, so a group never waits for it.
 * A browser does wait for a `read`, but that seldom has anything to commit.
 */
export type Priority = 'background' | 'read';

const MAX_GROUP_SIZE = 256;
const MAX_RETRIES = 100;
/** On one core browsers are served in turn, so the more there are, the later the last arrives. */
const DELAY_PER_BROWSER_MS = 3;
const MAX_COMMIT_DELAY_MS = 48;

/**
 * Group commit: while one group of tasks is being committed, new tasks queue up and form the next.
 * So simultaneous downloads share their round trips to Postgres, and its fsync. Returns the
 * function that submits work.
 *
 * A commit costs about the same for one task as for many, so each is delayed for a moment, until as
 * many browsers are waiting as there were during the previous one. A lone browser is not delayed.
 * While several are about, background work waits as long again for one of them to need a commit.
 */
export function createGroupCommit<Work>(
  commitGroup: CommitGroup<Work>,
): (work: Work, priority?: Priority) => Promise<unknown> {
  const queue: Task<Work>[] = [];
  const heldBack: Task<Work>[] = [];
  let holdTimer: NodeJS.Timeout | undefined;
  let running = false;
  let waiting = 0;
  let expected = 0;
  let endDelay: (() => void) | undefined;

  const delayMs = (): number => Math.min(expected * DELAY_PER_BROWSER_MS, MAX_COMMIT_DELAY_MS);

  async function commitDelay(): Promise<void> {
    if (expected > 1 && waiting < expected && queue.length < MAX_GROUP_SIZE) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const timer = setTimeout((endDelay = resolve), delayMs());
      await promise;
      clearTimeout(timer);
    }
    // Lets all that is submitted in this turn of the event loop join the group.
    await nextTurn();
    expected = waiting;
  }

  async function drain(): Promise<void> {
    running = true;
    while (queue.length > 0) {
      await commitDelay();
      const tasks = queue.splice(0, MAX_GROUP_SIZE);
      await commitGroup(tasks, retry).catch((error: unknown) => {
        // Fail the queued tasks too: if Postgres is down, each group would wait for its own
        // timeout.
        for (const task of [...tasks, ...queue.splice(0)]) task.reject(error);
      });
    }
    running = false;
  }

  function enqueue(task: Task<Work>): void {
    queue.push(task);
    if (!running) void drain();
  }

  /** The first retry is immediate. After that, the nth waits n milliseconds. */
  function retry(task: Task<Work>): void {
    task.retries += 1;
    if (task.retries === 1) enqueue(task);
    else if (task.retries < MAX_RETRIES) setTimeout(enqueue, task.retries, task);
    else task.reject(new OperatorError('A link stayed locked for too long.'));
  }

  function release(): void {
    clearTimeout(holdTimer);
    for (const task of heldBack.splice(0)) enqueue(task);
  }

  const leave = (): void => void (waiting -= 1);

  return (work, priority) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    if (priority !== 'background') {
      waiting += 1;
      expected = Math.max(expected, waiting);
      if (waiting === expected) endDelay?.();
      promise.then(leave, leave);
    }
    const task = { work, retries: 0, resolve, reject };
    if (priority === 'background' && expected > 1) {
      if (heldBack.push(task) === 1) holdTimer = setTimeout(release, delayMs());
    } else {
      // Only a read overtakes what is held back. A claim sees every close that came before it.
      if (priority !== 'read') release();
      enqueue(task);
    }
    return promise;
  };
}
