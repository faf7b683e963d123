import type { RuleGroup } from './rules.ts';

/** A number of seconds as Prometheus and Alertmanager read it. */
export type Duration = (seconds: number) => string;

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3_600, d: 86_400 };

/** Every timing of the rules and of their delivery goes through this, so one factor scales all. */
export function scaledBy(timeScale = 1): Duration {
  return (seconds) => `${Math.round(seconds * timeScale * 1_000)}ms`;
}

/** Of a duration with one unit, as in `5m`. */
export function secondsIn(duration: string): number {
  return parseInt(duration) * UNIT_SECONDS[duration.at(-1)!]!;
}

/** Scales each `for`, range and offset. Ages that a rule compares with a metric stay as they are. */
export function scaleGroups(groups: RuleGroup[], timeScale: number | undefined): RuleGroup[] {
  if (timeScale === undefined) return groups;
  const scale = (duration: string): string => scaledBy(timeScale)(secondsIn(duration));
  return groups.map((group) => ({
    ...group,
    rules: group.rules.map((rule) => ({
      ...rule,
      expr: rule.expr.replace(/(?<=\[|offset )\d+[smhd]\b/g, scale),
      ...(rule.for && { for: scale(rule.for) }),
    })),
  }));
}
