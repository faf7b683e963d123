import type { Component } from '../stack/component.ts';

export const isJob = ({ readiness }: Component): boolean => readiness.kind === 'exit';

/**
 * Widens each `after`, so that a failed job leaves as much as possible untouched. First go the jobs
 * that need nothing, then the other jobs with what they need, and only then the rest.
 */
export function inRolloutOrder(components: Component[]): Component[] {
  const jobs = components.filter(isJob);
  const needed = new Set(jobs.map(({ name }) => name));
  // Each component is listed later than those it comes after.
  for (const { name, after } of components.toReversed()) {
    if (needed.has(name)) for (const earlier of after) needed.add(earlier);
  }
  const first = jobs.filter(({ after }) => after.length === 0);
  const second = components.filter((each) => needed.has(each.name) && !first.includes(each));
  const rest = components.filter(({ name }) => !needed.has(name));
  const behind = (earlier: Component[]) => (component: Component) => ({
    ...component,
    after: [...new Set([...component.after, ...earlier.map(({ name }) => name)])],
  });
  return [...first, ...second.map(behind(first)), ...rest.map(behind(jobs))];
}
