import t from 'tap';
import { endingOf } from '../../../services/domain/links/issuing/ending.ts';
import type { Link } from '../../../services/domain/links/link.ts';
import { lapseLeases, nextDeadline } from '../../../services/domain/links/rules/breaks.ts';
import { claim } from '../../../services/domain/links/rules/claim.ts';
import { beginChange } from '../../../services/domain/links/rules/link-change.ts';
import { closeStream, openStream } from '../../../services/domain/links/rules/streams.ts';
import { shippedTerms } from '../../support/deliveries.ts';

// Orders of events between several issuers that a test through nginx cannot force.

/** Small enough that a stream's first grant covers all but the last byte. */
const SIZE = 3_000_000;
const terms = shippedTerms();
const by = { address: '192.0.2.1', userAgent: null };

function claimedLink() {
  const link = {
    ...{
      documentKind: 'outgoing',
      sizeBytes: SIZE,
      terms,
      state: 'free',
      returns: 0,
      refusals: {},
    },
    ...{ now: 0, expiresAt: terms.ttlMs, revokedAt: null, sentAt: null, attempt: null },
  } as Link;
  const change = beginChange(link);
  claim(change, 'hash', undefined, { ...by, hasProof: false });

  /** Opens a stream on an issuer, and returns what closes it at an offset. */
  function open(socket: string, start: number, end = SIZE) {
    const ids = { id: crypto.randomUUID(), attemptId: link.attempt!.id };
    const report = { ...ids, start, end, stalled: false, issuer: { socket, run: socket }, by };
    openStream(change, { ...report, position: start }, end - start < 100_000 ? end : start + 1);
    return (position = end) =>
      closeStream(
        change,
        { ...report, position },
        position < end ? 'connection-closed' : undefined,
      );
  }
  /** Runs the sweep at each deadline, and returns the reason of `sent`, if there is that event. */
  function settle(untilMs = Infinity) {
    for (let at; (at = nextDeadline(link)) !== null && at <= untilMs;) {
      link.now = at;
      lapseLeases(change);
    }
    const sent = change.events.find(({ type }) => type === 'sent');
    return sent && (sent.reason ?? 'no gap');
  }
  return { link, open, settle };
}
const TAIL = SIZE - 1_000;

t.test('a resume on another issuer counts once the first is known to be dead', async (t) => {
  const { link, open, settle } = claimedLink();
  open('a', 0);
  open('b', TAIL)();
  t.equal(settle(0), undefined);
  t.equal(settle(terms.leaseMs), 'resumed-past-gap');
  t.equal(endingOf(link), 'used', 'the client is not told that every byte was sent');
});

t.test('an issuer that was only cut off from Postgres reports the truth', async (t) => {
  const { open, settle } = claimedLink();
  const close = open('a', 0);
  settle(terms.leaseMs);
  close(500_000);
  open('b', TAIL)();
  t.equal(settle(), undefined);
});

t.test('a range that was fetched before the death is no resume', async (t) => {
  const { open, settle } = claimedLink();
  open('a', 0);
  open('a', TAIL)();
  t.equal(settle(), undefined);
});

t.test('a holder that came back only for a later range is given time to ask', async (t) => {
  const { open, settle } = claimedLink();
  open('a', 0, TAIL - 1);
  open('a', TAIL - 1, TAIL)();
  settle(terms.leaseMs);
  open('b', TAIL)();
  t.equal(settle(60_000 + terms.leaseMs), undefined);
  t.equal(settle(), 'gap-not-asked-for');
});

t.test('lost last bytes do not count if they were asked for again, or could not be', async (t) => {
  for (const then of ['asks again', 'is revoked', 'is silent']) {
    const { link, open, settle } = claimedLink();
    open('a', 0, TAIL)();
    open('a', TAIL);
    settle(terms.leaseMs);
    if (then === 'asks again') open('b', TAIL)(TAIL);
    if (then === 'is revoked') link.revokedAt = link.now;
    t.equal(settle(), then === 'is silent' ? 'gap-not-asked-for' : undefined, then);
  }
});
