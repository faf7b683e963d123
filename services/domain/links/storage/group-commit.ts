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

const MAX_GROUP_SIZE = 256;
const MAX_RETRIES = 100;

/**
 * Group commit: while one group of tasks is being committed, new tasks queue up and form the next.
 * So simultaneous downloads share their round trips to Postgres, and its fsync. Returns the
 * function that submits work.
 */
export function createGroupCommit<Work>(
  commitGroup: CommitGroup<Work>,
): (work: Work) => Promise<unknown> {
  const queue: Task<Work>[] = [];
  let running = false;

  async function drain(): Promise<void> {
    running = true;
    while (queue.length > 0) {
      // Lets all that is submitted in this turn of the event loop join the group.
      await nextTurn();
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

  return (work) => new Promise((resolve, reject) => enqueue({ work, retries: 0, resolve, reject }));
}
