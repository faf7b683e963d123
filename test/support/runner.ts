/** These start first, so that the run does not end with one of them alone. The rest go by name. */
const SLOWEST = [
  'lint',
  'access/table',
  'inbox/inbox',
  'incoming/incoming',
  'e2e/media',
  'office/console/pages',
  'watchdog/watching',
  'worker/worker',
  'package/package',
  'office/batches',
  'bot/notices',
  'e2e/records',
  'faults/soak',
  'keeper/restore',
  'office/board/board',
  'office/large-bodies',
  'released/released',
  'rules/rules',
  'worker/track/engine',
];
const BRIEF = { lines: 30, columns: 200 };

export function slowestFirst(tasks: string[]): string[] {
  const rank = (task: string) => {
    const place = SLOWEST.indexOf(task.replace(/^test\/|\.test\.ts$/g, ''));
    return place < 0 ? SLOWEST.length : place;
  };
  return tasks.toSorted().sort((a, b) => rank(a) - rank(b));
}

/** Counts a file's assertions from its last line such as `# { total: 12, pass: 11, fail: 1 }`. */
export function tally(output: string, hasExitedBadly: boolean) {
  const summary = output.match(/^# \{ total: .*$/gm)?.at(-1) ?? '';
  const count = (kind: string) => Number(new RegExp(`${kind}: (\\d+)`).exec(summary)?.[1] ?? 0);
  const passed = count('pass');
  // A file can also fail by crashing, by running out of time, or by asserting nothing.
  const failures = Math.max(count('total') - passed, Number(hasExitedBadly || passed === 0));
  return { passed, failures };
}

/** The names of what failed, and the first failure's details. After a crash, the output's end. */
export function briefFailure(output: string): string {
  const lines = output.trimEnd().split('\n');
  const isFailure = (line: string) => /^\s*not ok /.test(line);
  const first = lines.findIndex(isFailure);
  const details = lines.slice(first).filter((line) => !/^\s*(ok |# Subtest|$)/.test(line));
  const brief =
    first < 0
      ? lines.slice(-BRIEF.lines)
      : [
          ...details.slice(0, BRIEF.lines),
          ...details.slice(BRIEF.lines).filter(isFailure).slice(0, 10),
        ];
  return brief.map((line) => line.slice(0, BRIEF.columns)).join('\n');
}
