/** Does the work so many times in turn, and gives each run's time in ms. */
export async function timeRuns(runs: number, work: (run: number) => Promise<void>) {
  const timesMs: number[] = [];
  for (let run = 0; run < runs; run++) {
    const startedAt = performance.now();
    await work(run);
    timesMs.push(performance.now() - startedAt);
  }
  return timesMs;
}
