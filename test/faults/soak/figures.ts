import { isDelivered } from './errand.ts';
import type { Evidence } from './evidence.ts';

/** How much happened, and how much of it the faults touched. */
export function counts({ errands, events, ...evidence }: Evidence) {
  const attempts = errands.flatMap((errand) => errand.attempts);
  const whole = attempts.filter(({ end }) => end === 'whole');
  const breaks = events.filter(({ type }) => type === 'interrupted');
  return {
    seconds: evidence.seconds,
    faults: evidence.strikes.length,
    deliveries: errands.filter(isDelivered).length,
    'of them, bundles': errands.filter(
      (one) => isDelivered(one) && one.documentName.endsWith('.zip'),
    ).length,
    'links ended by a recall': evidence.links.filter(({ recalled }) => recalled).length,
    'documents held from a broken bundle': attempts.flatMap(({ end, held }) =>
      end === 'whole' ? [] : held,
    ).length,
    'acknowledged documents': evidence.uploads.length,
    'downloads that met a fault and finished': whole.filter(({ failures }) => failures > 0).length,
    'of them, resumed in the middle': whole.filter(({ resumes }) => resumes > 0).length,
    'attempts given up': attempts.filter(({ end }) => end === 'dropped').length,
    races: errands.filter(({ manner }) => manner === 'races').length,
    'silent cuts': attempts.filter(({ wentSilent }) => wentSilent).length,
    'sent with a gap': events.filter(({ type, reason }) => type === 'sent' && reason).length,
    'attempts overtaken': attempts.filter(({ end }) => end === 'refused').length,
    'taps made again': errands.reduce((sum, { taps }) => sum + taps - 1, 0),
    'events followed': evidence.followed.journal.length,
    'posts that the subscriber failed': evidence.followed.failedPosts,
    'files without a row': evidence.filesWithoutRows,
    ...Object.fromEntries(
      [...Map.groupBy(breaks, ({ reason }) => reason)].map(([reason, { length }]) => [
        `interrupted, ${reason}`,
        length,
      ]),
    ),
  };
}

/** By fault, the time from its end until everything served again. */
export function recoveries({ strikes }: Evidence) {
  const byFault = [...Map.groupBy(strikes, ({ fault }) => fault)].sort();
  return Object.fromEntries(
    byFault.map(([fault, same]) => {
      const ms = same.map(({ recoveryMs }) => recoveryMs ?? Infinity).sort((a, b) => a - b);
      return [fault, { times: ms.length, 'median ms': ms[ms.length >> 1], 'worst ms': ms.at(-1) }];
    }),
  );
}
