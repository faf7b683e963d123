/** The pause before a retry: `firstMs` if no try failed before, then doubled each time up to `maxMs`. */
export function backoffMs(earlierFailures: number, firstMs: number, maxMs: number): number {
  return Math.min(maxMs, firstMs * 2 ** earlierFailures);
}
