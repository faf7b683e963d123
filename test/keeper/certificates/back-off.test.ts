import t from 'tap';
import {
  nextTryAt,
  NO_TRIES,
  withBegun,
  withSigning,
  type Tries,
} from '../../../services/keeper/certificates/back-off.ts';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const START = Date.UTC(2030, 0);

/** The times of a keeper that tries as early as it may, for ten years. */
function eagerTries(step: (tries: Tries, now: number) => Tries) {
  const times: number[] = [];
  for (let tries = NO_TRIES, now = START; now < START + 3650 * DAY_MS;) {
    times.push(now);
    tries = step(withBegun(tries, now), now);
    now = Math.max(now + 5_000, nextTryAt(tries));
    if (times.length > 20_000) throw new Error('It does not back off');
  }
  return times;
}

const mostWithin = (times: number[], spanMs: number) =>
  Math.max(...times.map((at, i) => times.slice(i, i + 99).filter((x) => x - at <= spanMs).length));

t.test("a name that never validates stays under Let's Encrypt's failure limits", async (t) => {
  const times = eagerTries((tries) => tries);
  t.equal(mostWithin(times, HOUR_MS), 4);
  const unforgiven = times.map((at, i) => i + 1 - Math.floor((at - START) / DAY_MS));
  t.ok(Math.max(...unforgiven) < 1152);
  t.ok(times.length > 3650, 'and it never gives up');
});

t.test('certificates that are signed and then lost stay within five a week', async (t) => {
  const crashing = eagerTries(withSigning);
  const losing = eagerTries((tries, now) => ({ ...withSigning(tries, now), unfinished: 0 }));
  for (const times of [crashing, losing]) t.ok(mostWithin(times, 7 * DAY_MS) <= 5);
});

t.test('the renewal of a six-day certificate is never held up', async (t) => {
  let tries = NO_TRIES;
  for (let now = START; now < START + 40 * DAY_MS; now += 4 * DAY_MS) {
    t.ok(nextTryAt(tries) <= now);
    tries = { ...withSigning(withBegun(tries, now), now), unfinished: 0 };
  }
});

t.test("the CA's own Retry-After is kept to", async (t) => {
  t.equal(nextTryAt({ ...withBegun(NO_TRIES, START), notBefore: START + DAY_MS }), START + DAY_MS);
});
