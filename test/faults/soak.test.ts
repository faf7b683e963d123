import t from 'tap';
import { hashSecret, mintSecret } from '../../services/platform/secrets.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { CHECKS } from './soak/checks.ts';
import type { Evidence } from './soak/evidence.ts';
import { FAULTS } from './soak/faults.ts';
import { counts } from './soak/figures.ts';
import { soak } from './soak/soak.ts';

/** The 20 s are for `npm run soak`, on a quiet machine. Here it must only come back by itself. */
const RECOVERY_LIMIT_MS = 120_000;

// This seed kills early, so that the 20 s for which a crash holds a notice or a file pass meanwhile.
const plan = { seed: 27, deliveries: 50, faults: Object.keys(FAULTS).length, short: true };
const evidence = await soak(plan, await temporaryDir(heldBy(t)));

t.test('after each kind of fault, the journal agrees with what the clients got', async (t) => {
  t.same(new Set(evidence.strikes.map(({ fault }) => fault)), new Set(Object.keys(FAULTS)));
  t.ok(counts(evidence)['downloads that met a fault and finished'] > 0, 'faults met downloads');
  t.ok(counts(evidence)['silent cuts'] > 0, 'clients went silent');
  t.ok(counts(evidence)['of them, bundles'] > 0, 'some deliveries were bundles');
  t.ok(evidence.followed.failedPosts > 0, 'the subscriber failed');
  for (const [promise, check] of Object.entries(CHECKS)) {
    t.same(check(evidence, RECOVERY_LIMIT_MS), [], promise);
  }
});

/** A plain delivery in the evidence, and the server's records of it. */
function aDelivery(all: Evidence) {
  const linkOf = ({ attempts }) =>
    all.links.find(({ tokenHash }) => tokenHash === attempts.at(-1).tokenHash);
  const errand = all.errands.find(
    (one) =>
      one.documentName.endsWith('.pdf') &&
      one.manner === 'resumes' &&
      one.taps === 1 &&
      !linkOf(one).unsure,
  );
  const [attempt, link] = [errand.attempts.at(-1), linkOf(errand)];
  const [spent, sent] = ['spent', 'sent'].map((wanted) =>
    all.events.find(({ type, linkId }) => type === wanted && linkId === link.id),
  );
  return { all, errand, attempt, link, spent, sent, chat: all.chats[errand.telegramId] };
}

const leak = (all: Evidence, secret: string) => (all.logs['nginx.log'] += `GET /x${secret}x`);

const FORGERIES: Record<keyof typeof CHECKS, ((parts: ReturnType<typeof aDelivery>) => unknown)[]> =
  {
    'no link gave the whole file to two attempts': [
      ({ errand, attempt }) => errand.attempts.push({ ...attempt, secretHash: 'another' }),
      ({ all, spent }) => all.events.push(spent),
    ],
    'every whole file received has its spent event': [
      ({ spent }) => (spent.type = 'sent'),
      ({ spent }) => (spent.attemptId = 'another'),
      ({ link }) => (link.state = 'free'),
    ],
    'every whole file received has its sent event': [
      ({ sent }) => (sent.type = 'interrupted'),
      ({ sent }) => (sent.attemptId = 'another'),
    ],
    'every document that left in a bundle is on record': [
      ({ attempt }) => attempt.held.push('another'),
    ],
    'no byte is served after a recall': [
      ({ attempt }) => (attempt.servedAfterRecall = true),
      ({ all, spent }) => [
        (all.events = all.events.filter(
          ({ linkId, type }) => linkId !== spent.linkId || type !== 'revoked',
        )),
        all.events.unshift({ ...spent, type: 'revoked' }),
      ],
    ],
    'no acknowledged document is lost': [
      ({ all }) => (all.documents = all.documents.filter(({ id }) => id !== all.uploads[0].id)),
      ({ all }) => (all.uploads[0].sha256 = 'another'),
      ({ all }) => all.documents.push({ id: 'unacknowledged', sha256: null, telegramIds: [] }),
    ],
    'every client who kept trying got the right bytes': [
      ({ attempt }) => (attempt.end = 'corrupt'),
      ({ errand }) => (errand.failure = 'ran out of patience'),
    ],
    'no owed notice is lost': [
      ({ all }) => all.unsentNotices.push(1),
      ({ all }) => (all.events.find(({ type }) => type === 'notified').type = 'blocked'),
      ({ chat }) => (chat.announced = 0),
      ({ chat, errand }) => (chat.used = chat.used.filter((name) => name !== errand.documentName)),
    ],
    'a client who resumed lost no retry': [
      ({ link }) => (link.returns += 1),
      ({ attempt }) => (attempt.end = 'refused'),
    ],
    'a subscriber that fails at random got every event': [
      ({ all: { followed } }) => (followed.subscribed = followed.journal.slice(1)),
      ({ all }) => all.followed.subscribed.push(-1),
    ],
    'a reader of the cursor got every event, once': [
      ({ all }) => all.followed.read.pop(),
      ({ all: { followed } }) => followed.read.push(followed.read[0]),
    ],
    'no link stays busy': [({ link }) => (link.state = 'busy'), ({ link }) => (link.leased = true)],
    'no temporary file is left': [({ all }) => all.temporaryFiles.push('documents/left.tmp')],
    'no secret is in any log': [
      ({ all }) => leak(all, all.secrets[0]),
      ({ all, link }, token = mintSecret()) => [
        leak(all, token),
        (link.tokenHash = hashSecret(token)),
      ],
    ],
    'everything serves again after each fault': [
      ({ all }) => (all.strikes[0].recoveryMs = RECOVERY_LIMIT_MS + 1),
      ({ all }) => (all.strikes[0].recoveryMs = null),
    ],
  };

t.test('each check finds a breach planted in that evidence', async (t) => {
  for (const [promise, check] of Object.entries(CHECKS)) {
    for (const forge of FORGERIES[promise]) {
      const forged = structuredClone(evidence);
      forge(aDelivery(forged));
      t.equal(check(forged, RECOVERY_LIMIT_MS).length, 1, promise);
    }
  }
});
