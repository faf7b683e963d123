// Alertmanager calls an alert resolved in two cases that it does not tell apart: Prometheus said so,
// or Prometheus fell silent and the alert ran out. The alert's end shows which. A recovery ends it
// one evaluation after it last fired, and silence four resend delays after.
import type { RuleGroup } from './rules.ts';

export const RESEND_DELAY_SECONDS = 60;

/** Each evaluation notes in the alert by when it must end, to count as seen to end. */
export function withRecoveryDeadline(groups: RuleGroup[], timeScale = 1): RuleGroup[] {
  const marginMs = Math.round(2 * RESEND_DELAY_SECONDS * timeScale * 1_000);
  const seenIfEndsBy = `{{ query "vector(time() * 1000 + ${marginMs})" | first | value | printf "%.0f" }}`;
  return groups.map((group) => ({
    ...group,
    rules: group.rules.map((rule) =>
      rule.alert === undefined
        ? rule
        : { ...rule, annotations: { ...rule.annotations, seenIfEndsBy } },
    ),
  }));
}

/** In a message's template, for one ended alert. Both times have 13 digits, so they compare as text. */
export const WAS_SEEN_TO_END = '(lt (printf "%d" .EndsAt.UnixMilli) .Annotations.seenIfEndsBy)';
