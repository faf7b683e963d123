import t from 'tap';
import { endingOf } from '../../../services/domain/links/issuing/ending.ts';
import type { Link } from '../../../services/domain/links/link.ts';
import { whyNotAdmitted } from '../../../services/domain/links/rules/admission.ts';
import { lapseLeases, nextDeadline } from '../../../services/domain/links/rules/breaks.ts';
import { claim, look } from '../../../services/domain/links/rules/claim.ts';
import { beginChange } from '../../../services/domain/links/rules/link-change.ts';
import { judgeSilence } from '../../../services/domain/links/rules/silence.ts';
import { closeStream, openStream } from '../../../services/domain/links/rules/streams.ts';
import { shippedTerms } from '../../support/deliveries.ts';

// Orders of events between several issuers that a test through nginx cannot force.

/** Small enough that a stream's first grant covers all but the last byte. */
const SIZE = 3_000_000;
const terms = shippedTerms();
const by = { address: '192.0.2.1', userAgent: null };

function claimedLink(userAgent: string | null = null, leaseMs = terms.leaseMs) {
  const link = {
    ...{
      documentKind: 'outgoing',
      sizeBytes: SIZE,
      terms: { ...terms, leaseMs },
      state: 'free',
      returns: 0,
      refusals: {},
    },
    ...{ now: 0, expiresAt: terms.ttlMs, revokedAt: null, sentAt: null, attempt: null },
  } as Link;
  const change = beginChange(link);
  claim(change, 'hash', undefined, { ...by, userAgent, hasProof: false });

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
  function settle(untilMs = Infinity, servingSince = -Infinity) {
    for (let at; (at = nextDeadline(link)) !== null && at <= untilMs;) {
      link.now = at;
      lapseLeases(change);
      judgeSilence(change, at - servingSince);
    }
    const sent = change.events.find(({ type }) => type === 'sent');
    return sent && (sent.reason ?? 'no gap');
  }
  return { link, change, open, settle };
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

/** A link whose issuer died with the last bytes, and was found dead after a lease. */
function lostLastBytes(...claimedAs: Parameters<typeof claimedLink>) {
  const claimed = claimedLink(...claimedAs);
  claimed.open('a', 0, TAIL)();
  claimed.open('a', TAIL);
  claimed.settle(claimed.link.terms.leaseMs);
  return claimed;
}

const SIGNS: Record<string, (claimed: ReturnType<typeof claimedLink>) => unknown> = {
  'a resume': ({ open }) => open('b', TAIL)(TAIL),
  'a fresh start': ({ open }) => open('b', 0),
  'a broken request for an earlier part': ({ open }) => open('b', 100, 200_000)(150),
  'a visit to the page': ({ change }) => look(change, by),
  'a second tap on Download': ({ link, change }) =>
    claim(change, 'hash', link.attempt!, { ...by, hasProof: true }),
  'a new link': ({ link }) => (link.revokedAt = link.now),
  'the end of the link': ({ link }) => (link.expiresAt = link.now - terms.settleWindowMs),
  'a long outage': ({ link, change }) => [(link.now += 600_000), lapseLeases(change)],
};
for (const [sign, give] of Object.entries(SIGNS)) {
  t.test(`after ${sign}, silence about lost last bytes proves nothing`, async (t) => {
    const claimed = lostLastBytes();
    give(claimed);
    t.equal(claimed.settle(), undefined);
  });
}

t.test('silence counts only while the holder could have asked and been answered', async (t) => {
  const restarted = lostLastBytes();
  t.equal(restarted.settle(120_000, 60_000), undefined);
  t.equal(restarted.settle(Infinity, 60_000), 'gap-not-asked-for');
  const android = lostLastBytes('Android', 1_000);
  t.equal(android.settle(61_000), undefined);
  t.equal(android.settle(), 'gap-not-asked-for');
});

t.test('a holder that was presumed to have the file may still come for it', async (t) => {
  const { link, open, settle } = lostLastBytes();
  t.equal(settle(), 'gap-not-asked-for');
  t.equal(endingOf(link), 'used');
  link.now += 2 * terms.settleWindowMs;
  t.equal(whyNotAdmitted(link, link.attempt!.id, [TAIL, SIZE]), undefined);
  open('b', TAIL)();
  t.equal(endingOf(link), 'sent');
});
