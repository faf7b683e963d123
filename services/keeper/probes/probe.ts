import type { Registry } from 'prom-client';
import { withDeadline } from '../../platform/deadline.ts';
import { gaugesIn } from '../../platform/service/gauges.ts';

export const PROBE_DEADLINE_MS = 4_000;

/** One look at something that has no metrics of its own. */
export interface Probe<Name extends string = string> {
  name: string;
  /** The gauge that tells whether the last look succeeded. */
  up?: string;
  /** Each gauge's help, by its name. */
  gauges: Record<Name, string>;
  read(): Promise<Record<Name, number>>;
}

/**
 * Returns what fills the probe's gauges, so that a scrape only ever reads memory. After a failure
 * they keep their last values: a Redis that is down has not thereby changed its eviction policy.
 */
export function registerProbe(probe: Probe, registry: Registry): () => Promise<void> {
  const gauge = gaugesIn(registry);
  const up = probe.up ? gauge(probe.up, `Whether ${probe.name} answered the keeper.`) : undefined;
  const gauges = Object.entries(probe.gauges).map(([name, help]) => ({
    name,
    gauge: gauge(name, help),
  }));
  return async () => {
    try {
      const values = await withDeadline(probe.read(), PROBE_DEADLINE_MS);
      for (const { name, gauge } of gauges) gauge.set(values[name]!);
      up?.set(1);
    } catch (error) {
      up?.set(0);
      throw error;
    }
  };
}

/** Ties what `read` returns to the gauges beside it. */
export function probe<Name extends string>(definition: Probe<Name>): Probe {
  return definition;
}

/** The number after a label, in a server's plain-text report. */
export function numberAfter(label: string, report: string): number {
  const digits = new RegExp(`^${label}:\\s*(\\d+)`, 'm').exec(report)?.[1];
  if (digits === undefined) throw new Error(`The report has no ${label}`);
  return Number(digits);
}
