/** Runs `job` for 0 to `count` - 1, so many at a time, and returns the results in order. */
export async function inTurns<T>(
  count: number,
  job: (index: number) => Promise<T>,
  atOnce: number,
) {
  const results: T[] = [];
  const indexes = Array.from({ length: count }).keys();
  const work = async () => {
    for (const index of indexes) results[index] = await job(index);
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  return results;
}
