import * as fc from 'fast-check';
import { sql } from 'slonik';
import t from 'tap';
import { issuerNames } from '../../../infra/stack/deployment.ts';
import { addParcel, addRecipient, type Parcel } from '../../support/parcels.ts';
import { startStack } from '../../support/stack.ts';
import { ANOTHER_NETWORK, page, postClaim, range, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { Attempt, Link, PARTS, SIZE, TERMS } from './model.ts';

// Random steps run against two issuers behind nginx, and against the small model in model.ts.

const ANDROID = { headers: { 'user-agent': 'Mozilla/5.0 (Linux; Android 14; K)' } };
/** Restarting the issuers is slow, so only the first few deaths are played. */
let deathsLeft = 3;

const stack = await startStack(t, { issuers: 2 });
const recipient = await addRecipient(stack);

const pick = fc.nat(5);
const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ act: fc.constant('claim'), pick }) },
  {
    weight: 6,
    arbitrary: fc.record({
      act: fc.constant('fetch'),
      pick,
      part: fc.constantFrom(...Object.keys(PARTS)),
    }),
  },
  { weight: 5, arbitrary: fc.record({ act: fc.constantFrom('open', 'break'), pick }) },
  { weight: 3, arbitrary: fc.record({ act: fc.constantFrom('stall', 'stall', 'die'), pick }) },
  { weight: 4, arbitrary: fc.record({ act: fc.constant('openAndBreak'), pick }) },
  {
    weight: 3,
    arbitrary: fc.record({ act: fc.constantFrom('stranger', 'sameForm', 'look'), pick }),
  },
  {
    weight: 1,
    arbitrary: fc.record({ act: fc.constantFrom('reissue', 'reissue', 'recall'), pick }),
  },
);

/** Played first, for the corners that random steps reach only now and then. */
const SCRIPTS = [
  'claim stall claim stall claim',
  'claim die fetch:middle die fetch:tail',
  `claim ${'fetch:step '.repeat(TERMS.budgetRequests + 1)}fetch:whole fetch:whole`,
].map((script): [any[]] => [
  script.split(' ').map((word) => {
    const [act, part] = word.split(':');
    return { act, part, pick: 1 };
  }),
]);

const seen = new Set<string>();
function expect(what: string, actual: unknown, expected: unknown) {
  if (actual !== expected) throw new Error(`${what}: ${actual}, but the contract says ${expected}`);
  seen.add(`${what} ${actual}`);
}

/** Stands in for the passing of a lease, by patching every open stream of the link. */
const passLease = ({ linkId }: Link, patch: object) =>
  stack.database.query(sql.unsafe`
    update links set version = version + 1, lease_until = now(),
      attempt = attempt::jsonb || jsonb_build_object('leaseUntil', 0, 'streams', (
        select jsonb_agg(stream || ${JSON.stringify(patch)}::jsonb)
        from jsonb_array_elements(attempt::jsonb -> 'streams') as stream
      ))
    where id = ${linkId}
  `);

/** How far a dropped stream got depends on the buffers, so the model has to be told. */
const writtenFromStart = ({ linkId }: Link) =>
  stack.database.oneFirst(sql.unsafe`
    select (attempt #>> '{written,0,1}')::int from links where id = ${linkId}
  `);

async function play(document: Parcel, links: Link[], { act, pick, part }: any): Promise<void> {
  // Mostly the newest link and attempt, and sometimes an older one.
  const link = links.at(pick === 5 ? 0 : -1)!;
  const attempt = link.attempts.at(pick === 4 ? 0 : -1);

  if (act === 'reissue' || act === 'recall') {
    const live = links.at(-1)!;
    if (live.revoked) return;
    live.revoked = true;
    if (act === 'recall') await stack.api.post(`/documents/${document.id}/recall`);
    else
      links.push(
        Object.assign(new Link(), await recipient.issue(document.key, TERMS, live.linkId)),
      );
    const open = live.current?.open.splice(0) ?? [];
    // With the tail already out, reading on before the issuer's cut would complete the file.
    if (live.state === 'spent') await compare(document, links);
    for (const reply of open) {
      expect('a revoked stream is cut', (await reply.read()).broken, true);
    }
  } else if (act === 'look') {
    expect(
      'look',
      (await page(link.url)).status,
      link.claimStatus === 303 ? 200 : link.claimStatus,
    );
  } else if (act === 'claim' || !attempt) {
    const next = new Attempt();
    const { status, fileUrl } = await postClaim(link.url, {
      nonce: next.nonce,
      ...(pick % 2 && ANDROID),
    });
    expect(link.isStalled ? 'claim of a stalled link' : 'claim', status, link.claimStatus);
    if (status !== 303) return;
    for (const reply of link.claim(Object.assign(next, { fileUrl }))) {
      expect('an overtaken stream is cut', (await reply.read()).broken, true);
    }
    const elsewhere = await page(fileUrl, { method: 'HEAD', from: ANOTHER_NETWORK, ...ANDROID });
    expect('Android elsewhere', elsewhere.status, pick % 2 ? 200 : 403);
  } else if (act === 'stall' || act === 'die') {
    if (attempt.open.length === 0) await play(document, links, { act: 'open', pick });
    if (attempt.open.length === 0) return;
    if (act === 'stall') {
      await passLease(link, { stalled: true });
      attempt.stall();
    } else if (deathsLeft-- > 0) {
      const issuers = issuerNames(2);
      await Promise.all(issuers.map((name) => stack.stop(name, 'SIGKILL')));
      await passLease(link, { leaseUntil: 0 });
      await Promise.all(issuers.map((name) => stack.start(name)));
      for (const reply of link.loseStreams(attempt)) reply.drop();
    }
  } else if (act === 'stranger') {
    expect('stranger', (await page(attempt.fileUrl, { from: ANOTHER_NETWORK })).status, 403);
  } else if (act === 'sameForm') {
    const fresh = link.claimStatus === 303 ? 200 : link.claimStatus;
    const { status } = await postClaim(link.url, { nonce: attempt.nonce });
    expect('same form', status, link.refusal(attempt, 0) ? fresh : 303);
  } else if (act === 'openAndBreak') {
    await play(document, links, { act: 'open', pick });
    await play(document, links, { act: 'break', pick });
  } else if (act === 'break') {
    if (attempt.open.length === 0) return;
    attempt.open.pop()!.drop();
    await streamsClosed(document, links);
    link.broke(attempt, await writtenFromStart(link));
  } else {
    const [start, end] = PARTS[part ?? 'whole'](attempt);
    const reply = await visit(attempt.fileUrl, range(start, end - 1));
    expect('fetch', reply.status, link.refusal(attempt, start) ?? 206);
    if (reply.status !== 206) return void reply.drop();
    link.begin(attempt, start);
    seen.add(`served past the budget ${++attempt.served > TERMS.budgetRequests}`);
    if (act === 'open') return void attempt.open.push(reply);
    expect(
      'the right bytes',
      (await reply.bytes()).equals(document.bytes.subarray(start, end)),
      true,
    );
    link.finish(attempt, [start, end]);
  }
}

async function streamsClosed(document: Parcel, links: Link[]) {
  const open = links.reduce((total, { current }) => total + (current?.open.length ?? 0), 0);
  const openOnRecord = sql.unsafe`
    select coalesce(sum(json_array_length(attempt -> 'streams')), 0)::int
    from links where document_id = ${document.id}
  `;
  await waitFor(
    async () => (await stack.database.oneFirst(openOnRecord)) === open,
    'streams to close',
  );
}

async function compare(document: Parcel, links: Link[]) {
  await streamsClosed(document, links);
  for (const [index, actual] of (await document.links()).entries()) {
    expect('state', actual.state, links[index].shown);
    expect('returns', actual.returns, links[index].returns);
    expect('sent', actual.sentAt !== null, links[index].sent);
  }
}

await t.test('random claims, ranges, breaks, stalls and deaths break no rule', async (t) => {
  const runs = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (steps) => {
    const document = await addParcel(stack, recipient.code, SIZE);
    const links = [Object.assign(new Link(), await recipient.issue(document.key, TERMS))];
    try {
      for (const each of steps) {
        await play(document, links, each);
        await compare(document, links);
      }
      const events = await document.events();
      for (const { linkId, attempts, state, sent, hasGap, repeated, revoked } of links) {
        const count = (type: string) =>
          events.filter((e) => e.link === linkId && e.type === type).length;
        expect('claimed events', count('claimed'), attempts.length);
        expect('spent events', count('spent'), Number(state === 'spent'));
        expect('sent events', count('sent'), Number(sent));
        const gaps = events.filter((e) => e.link === linkId && e.type === 'sent' && e.reason);
        expect('sent with a gap', gaps.length, Number(hasGap));
        expect('revoked events', count('revoked'), Number(revoked));
        expect('repeated events', count('repeated'), repeated);
      }
    } finally {
      for (const reply of links.flatMap(({ current }) => current?.open ?? [])) reply.drop();
    }
  });
  await fc.assert(runs, { seed: 20_270_101, numRuns: 28, examples: SCRIPTS, endOnFailure: true });

  const reached = ['free', 'busy', 'spent', 'exhausted', 'revoked'].map(
    (state) => `state ${state}`,
  );
  reached.push(
    'fetch 409',
    'fetch 410',
    'repeated events 1',
    'claimed events 2',
    'a revoked stream is cut true',
    'an overtaken stream is cut true',
    'claim of a stalled link 303',
    'claim of a stalled link 410',
    'Android elsewhere 200',
    'sent with a gap 1',
    'served past the budget true',
  );
  t.same(
    reached.filter((case_) => !seen.has(case_)),
    [],
    'the steps reached every corner',
  );
});
