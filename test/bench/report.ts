import type { Meter } from './processes.ts';

/** For the ratio if the row has a yardstick, or else for Talon's own figure. */
export type Goal = ({ atLeast: number } | { atMost: number }) & { aim?: number };

export interface Row {
  work: string;
  talon: number;
  /** Plain nginx, unless the report's notes name another yardstick. */
  plain?: number;
  goal?: Goal;
}

export interface Report {
  rows: Row[];
  notes: string[];
}

export const MAX_SLOWDOWN = 1.2;

export const percentile = (values: number[], percent: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];

const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const byProcess = (values: Record<string, number>, divisor = 1) =>
  Object.entries(values)
    .sort(([, a], [, b]) => b - a)
    .map(([name, value]) => `${name} ${figure(value / divisor)}`)
    .join(', ');

/** A rate is the server's own only if its core was nearly always busy and the client's was not. */
export function cpuNote(what: string, meter: Meter, units: number) {
  const busy = (ms: number) => `${Math.round(ms / meter.seconds / 10)}%`;
  return (
    `${what}, CPU ms: ${byProcess(meter.cpuMs, units)}. ` +
    `Busy: server ${busy(meter.serverCpuMs)}, client ${busy(meter.clientCpuMs)}.`
  );
}

const judged = ({ talon, plain = 1 }: Row) => talon / plain;

/** Each row that has a goal, as a cost on the larger database against that on the smaller. */
export function growth(smaller: Report[], larger: Report[]): Report {
  const withGoals = (reports: Report[]) =>
    reports.flatMap(({ rows }) => rows).filter(({ goal }) => goal);
  const before = withGoals(smaller);
  const rows = withGoals(larger).map((row, at) => {
    const change = judged(row) / judged(before[at]);
    return {
      work: `Ten times the data, times the cost: ${row.work.replace(/^… /, '')}`,
      talon: 'atLeast' in row.goal ? 1 / change : change,
      goal: { atMost: MAX_SLOWDOWN },
    };
  });
  return { rows, notes: [] };
}

function goalCells(row: Row) {
  const { goal } = row;
  if (!goal) return ['', '', ''];
  const [must, isMet] =
    'atLeast' in goal
      ? [`≥ ${figure(goal.atLeast)}`, judged(row) >= goal.atLeast]
      : [`≤ ${figure(goal.atMost)}`, judged(row) <= goal.atMost];
  return [must, goal.aim ? figure(goal.aim) : '', isMet ? 'met' : 'MISSED'];
}

/** Markdown that also reads well in a terminal. */
export function format(reports: Report[]) {
  const cells = reports
    .flatMap(({ rows }) => rows)
    .map((row) => [
      row.work,
      figure(row.talon),
      ...(row.plain ? [figure(row.plain), figure(judged(row))] : ['', '']),
      ...goalCells(row),
    ]);
  const head = ['Work', 'Talon', 'Yardstick', 'Ratio', 'Must', 'Aim', 'Must is'];
  const widths = head.map((_, at) => Math.max(...[head, ...cells].map((row) => row[at].length)));
  const table = [head, widths.map((width) => '-'.repeat(width)), ...cells].map(
    (row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`,
  );
  const notes = reports.flatMap(({ notes }) => notes).map((note) => `- ${note}`);
  return [...table, '', ...notes].join('\n');
}
