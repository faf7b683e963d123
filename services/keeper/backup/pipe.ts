import type { ResultPromise } from 'execa';
import { explainFailure } from './restic-faults.ts';

/** Pipes one program into another, so that a dump is never on disk. Both must succeed. */
export async function pipe(
  [sourceName, source]: [string, ResultPromise],
  [sinkName, sink]: [string, ResultPromise],
): Promise<void> {
  source.stdout!.pipe(sink.stdin!, { end: false });
  // When one fails the other follows, so the first to fail is the cause. The sink's input
  // ends only once the source's exit is known, or it could be seen to fail first.
  const failures: unknown[] = [];
  await Promise.all([
    source
      .catch((error) => failures.push(explainFailure(sourceName, error)))
      .then(() => sink.stdin!.end()),
    sink.catch((error) => {
      failures.push(explainFailure(sinkName, error));
      source.stdout!.destroy();
    }),
  ]);
  if (failures.length > 0) throw failures[0];
}
