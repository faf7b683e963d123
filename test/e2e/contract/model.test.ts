import * as fc from 'fast-check';
import { sql } from 'slonik';
import t from 'tap';
import { mintSecret } from '../../../services/platform/secrets.ts';
import { addDocument, addRecipient, type TestDocument } from '../../support/deliveries.ts';
import { startStack } from '../../support/stack.ts';
import {
  ANOTHER_NETWORK,
  page,
  postClaim,
  range,
  visit,
  type Reply,
} from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

// Random steps run against two issuers behind nginx and against the small model below, which is
// written from the contract and shares no code with the link core.

/** Larger than all buffers, so that an unread answer stays open short of the last byte. */
const SIZE = 2_500_000;
const TERMS = {
  retryCap: 1,
  settleRepeats: 1,
  budgetRequests: 6,
  budgetTimesSize: 100,
  leaseMs: 600_000,
};

const stack = await startStack(t, { issuers: 2 });
const recipient = await addRecipient(stack);

const PARTS = {
  whole: [0, SIZE],
  head: [0, SIZE - 1],
  tail: [SIZE - 1, SIZE],
  middle: [70_000, 80_000],
};
type Part = keyof typeof PARTS;

class Attempt {
  requests = 0;
  repeats = 0;
  charged = false;
  got = new Set<Part>();
  open: Reply[] = [];
  fileUrl = '';
  nonce = mintSecret();
}

class Link {
  state = 'free';
  returns = 0;
  revoked = false;
  sent = false;
  attempts: Attempt[] = [];
  url = '';
  linkId = 0;

  get current() {
    return this.attempts.at(-1);
  }
  get shown() {
    return this.revoked && this.state !== 'spent' ? 'revoked' : this.state;
  }
  get claimStatus() {
    return ({ free: 303, busy: 409 } as any)[this.shown] ?? 410;
  }
  refusal(attempt: Attempt, start: number) {
    if (attempt !== this.current) return this.shown === 'busy' ? 409 : 410;
    const repeatsUsed = this.sent && start === 0 && attempt.repeats >= TERMS.settleRepeats;
    return this.revoked || repeatsUsed || attempt.requests >= TERMS.budgetRequests
      ? 410
      : undefined;
  }
  begin(attempt: Attempt, start: number) {
    attempt.requests += 1;
    if (this.sent && start === 0) attempt.repeats += 1;
    if (attempt.charged) this.returns -= 1;
    attempt.charged = false;
    if (this.state !== 'spent') this.state = 'busy';
  }
  letGo(attempt: Attempt) {
    if (this.state !== 'busy' || this.revoked || attempt.open.length > 0) return;
    attempt.charged = this.returns < TERMS.retryCap;
    this.state = attempt.charged ? 'free' : 'exhausted';
    if (attempt.charged) this.returns += 1;
  }
}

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

const seen = new Set<string>();
function expect(what: string, actual: unknown, expected: unknown) {
  if (actual !== expected) throw new Error(`${what}: ${actual}, but the contract says ${expected}`);
  seen.add(`${what} ${actual}`);
}

async function play(
  document: TestDocument,
  links: Link[],
  { act, pick, part }: any,
): Promise<void> {
  // Mostly the newest link and attempt, and sometimes an older one.
  const link = links.at(pick === 5 ? 0 : -1)!;
  const attempt = link.attempts.at(pick === 4 ? 0 : -1);

  if (act === 'reissue' || act === 'recall') {
    const live = links.at(-1)!;
    if (live.revoked) return;
    live.revoked = true;
    if (act === 'recall') await stack.api.post(`/documents/${document.id}/recall`);
    else
      links.push(Object.assign(new Link(), await recipient.issue(document.id, TERMS, live.linkId)));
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
    const { status, fileUrl } = await postClaim(link.url, { nonce: next.nonce });
    expect('claim', status, link.claimStatus);
    if (status !== 303) return;
    link.attempts.push(Object.assign(next, { fileUrl }));
    link.state = 'busy';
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
    link.letGo(attempt);
  } else {
    const [start, end] = PARTS[(part as Part) ?? 'whole'];
    const reply = await visit(attempt.fileUrl, range(start, end - 1));
    expect('fetch', reply.status, link.refusal(attempt, start) ?? 206);
    if (reply.status !== 206) return void reply.drop();
    link.begin(attempt, start);
    if (act === 'open') return void attempt.open.push(reply);
    expect(
      'the right bytes',
      (await reply.bytes()).equals(document.bytes.subarray(start, end)),
      true,
    );
    if (end === SIZE) link.state = 'spent';
    const got = attempt.got.add(part);
    link.sent ||= got.has('whole') || (got.has('head') && got.has('tail'));
    if (attempt.requests >= TERMS.budgetRequests) link.letGo(attempt);
  }
}

async function compare(document: TestDocument, links: Link[]) {
  const open = links.reduce((total, { current }) => total + (current?.open.length ?? 0), 0);
  const openOnRecord = sql.unsafe`
    select coalesce(sum(json_array_length(attempt -> 'streams')), 0)::int
    from links where document_id = ${document.id}
  `;
  await waitFor(
    async () => (await stack.database.oneFirst(openOnRecord)) === open,
    'streams to close',
  );
  for (const [index, actual] of (await document.links()).entries()) {
    expect('state', actual.state, links[index].shown);
    expect('returns', actual.returns, links[index].returns);
    expect('sent', actual.sentAt !== null, links[index].sent);
  }
}

await t.test('random claims, ranges, breaks, reissues and revocations break no rule', async (t) => {
  const runs = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (steps) => {
    const document = await addDocument(stack, recipient.code, SIZE);
    const links = [Object.assign(new Link(), await recipient.issue(document.id, TERMS))];
    try {
      for (const each of steps) {
        await play(document, links, each);
        await compare(document, links);
      }
      const events = await document.events();
      for (const { linkId, attempts, state, sent, revoked } of links) {
        const count = (type: string) =>
          events.filter((e) => e.link === linkId && e.type === type).length;
        expect('claimed events', count('claimed'), attempts.length);
        expect('spent events', count('spent'), Number(state === 'spent'));
        expect('sent events', count('sent'), Number(sent));
        expect('revoked events', count('revoked'), Number(revoked));
        expect('repeated events', count('repeated'), attempts.at(-1)?.repeats ?? 0);
      }
    } finally {
      for (const reply of links.flatMap(({ current }) => current?.open ?? [])) reply.drop();
    }
  });
  await fc.assert(runs, { seed: 20_270_101, numRuns: 40, endOnFailure: true });

  const reached = ['free', 'busy', 'spent', 'exhausted', 'revoked'].map(
    (state) => `state ${state}`,
  );
  reached.push(
    'fetch 409',
    'fetch 410',
    'repeated events 1',
    'claimed events 2',
    'a revoked stream is cut true',
  );
  t.same(
    reached.filter((case_) => !seen.has(case_)),
    [],
    'the steps reached every corner',
  );
});
