import type { Meter } from './processes.ts';

export interface Row {
  work: string;
  talon: number;
  /** Plain nginx, unless the report's notes name another yardstick. */
  plain?: number;
}

export interface Report {
  rows: Row[];
  notes: string[];
}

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

/** Markdown that also reads well in a terminal. */
export function format(reports: Report[]) {
  const cells = reports
    .flatMap(({ rows }) => rows)
    .map(({ work, talon, plain }) => [
      work,
      figure(talon),
      ...(plain ? [figure(plain), (talon / plain).toFixed(2)] : ['', '']),
    ]);
  const head = ['Work', 'Talon', 'Yardstick', 'Ratio'];
  const widths = head.map((_, at) => Math.max(...[head, ...cells].map((row) => row[at].length)));
  const table = [head, widths.map((width) => '-'.repeat(width)), ...cells].map(
    (row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`,
  );
  const notes = reports.flatMap(({ notes }) => notes).map((note) => `- ${note}`);
  return [...table, '', ...notes].join('\n');
}
