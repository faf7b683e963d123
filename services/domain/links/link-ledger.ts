import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { withDeadline } from '../../platform/deadline.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import type { Queries } from '../../platform/postgres.ts';
import { isCanary } from '../canary/canary.ts';
import { lapseLeases } from './breaks.ts';
import { draftOf, type Draft } from './draft.ts';
import type { NamedAttempt } from './holder.ts';
import {
  commitDrafts,
  findLinks,
  overdueLinks,
  STATEMENT_TIMEOUT_MS,
  type LinkKey,
} from './link-rows.ts';
import type { Link } from './link.ts';
import { RecentLinks, type Reading } from './recent-links.ts';

/** A rule. It may run again on a fresh draft, so it must touch nothing but the draft. */
export type Decision<T> = (draft: Draft, named: NamedAttempt | undefined) => T;

export interface LinkLedger {
  /** Resolves once what the rule decided is committed, or with undefined if there is no such link. */
  decide<T>(key: LinkKey, decision: Decision<T>): Promise<T | undefined>;
  /** The link as this issuer last saw it, if that was a moment ago. It may be out of date. */
  guess(key: LinkKey): Readonly<Link> | undefined;
  /** Reports revoked links that may have open streams, and journals leases that lapsed unseen. */
  sweep(onRevoked: (linkIds: Set<number>) => void): Promise<void>;
}

interface Request {
  key: LinkKey;
  decision: Decision<unknown>;
  resolve: (outcome: unknown) => void;
  reject: (error: unknown) => void;
  rounds: number;
}

/** One link in a round, with the requests that concern it in order of arrival. */
interface Case {
  reading: Reading;
  isGuess: boolean;
  requests: { request: Request; earlier?: NamedAttempt }[];
}

const MAX_REQUESTS_IN_ROUND = 256;
const MAX_ROUNDS = 100;
/** For a server that has stopped answering. One that is merely slow cancels the statement first. */
const STATEMENT_DEADLINE_MS = STATEMENT_TIMEOUT_MS + 1_000;

/**
 * Applies rules to links in rounds. A round reads the links of all waiting requests in one
 * statement, decides in order of arrival, and commits in one more, so that simultaneous requests
 * share their round trips and their fsync. A request whose link somebody else changed in between
 * goes round again.
 */
export function createLinkLedger(queries: Queries, onCommit: (draft: Draft) => void): LinkLedger {
  const recent = new RecentLinks();
  const waiting: Request[] = [];
  let running = false;
  let isCrowded = false;

  function enqueue(request: Request): void {
    waiting.push(request);
    if (!running) void runRounds();
  }

  async function runRounds(): Promise<void> {
    running = true;
    while (waiting.length > 0) {
      // Under load, a moment's wait makes rounds larger and fewer.
      await (isCrowded ? sleep(1) : nextTurn());
      const requests = waiting.splice(0, MAX_REQUESTS_IN_ROUND);
      isCrowded = requests.length > 1;
      await runRound(requests).catch((error: unknown) => {
        // Those behind would only wait for the same failure, one deadline after another.
        for (const request of [...requests, ...waiting.splice(0)]) request.reject(error);
      });
    }
    running = false;
  }

  function goRoundAgain(request: Request): void {
    request.rounds += 1;
    if (request.rounds === 1) enqueue(request);
    else if (request.rounds < MAX_ROUNDS) setTimeout(enqueue, request.rounds, request);
    else request.reject(new OperatorError('A link stayed locked for too long.'));
  }

  async function gatherCases(requests: Request[]): Promise<Case[]> {
    const guesses = requests.map(({ key, rounds }) =>
      rounds === 0 ? recent.find(key) : undefined,
    );
    const unknown = requests.filter((_, index) => !guesses[index]);
    const keys = unknown.map(({ key }) => key);
    const rows =
      keys.length > 0 ? await withDeadline(findLinks(queries, keys), STATEMENT_DEADLINE_MS) : [];

    const cases = new Map<number, Case>();
    const localMs = performance.now();
    for (const { link } of rows) {
      cases.set(link.id, {
        reading: { link, databaseMs: link.now, localMs },
        isGuess: false,
        requests: [],
      });
    }
    const rowOf = new Map(rows.map((row) => [unknown[row.keyIndex], row]));
    for (const [index, request] of requests.entries()) {
      const row = rowOf.get(request);
      const guess = guesses[index] && recent.find(request.key);
      if (row) {
        const earlier =
          row.attemptId === null ? undefined : { id: row.attemptId, network: row.network };
        cases.get(row.link.id)!.requests.push({ request, earlier });
      } else if (guess && cases.get(guess.link.id)?.isGuess !== false) {
        const known = cases.get(guess.link.id) ?? { reading: guess, isGuess: true, requests: [] };
        cases.set(guess.link.id, known);
        known.requests.push({ request });
      } else if (guesses[index]) {
        goRoundAgain(request);
      } else {
        request.resolve(undefined);
      }
    }
    return [...cases.values()];
  }

  async function runRound(requests: Request[]): Promise<void> {
    const decided = (await gatherCases(requests)).map((each) => {
      const draft = draftOf(each.reading.link);
      recent.forget(draft.link.id);
      lapseLeases(draft);
      const outcomes = each.requests.map(({ request: { key, decision }, earlier }) => {
        // The attempt that a secret names may have been made earlier in this very round.
        const { attempt } = draft.link;
        return decision(
          draft,
          attempt && attempt.secretHash === key.secretHash ? attempt : earlier,
        );
      });
      return { ...each, draft, outcomes };
    });

    function conclude(
      { reading, requests, outcomes }: (typeof decided)[number],
      holds: boolean,
    ): void {
      for (const [index, { request }] of requests.entries()) {
        if (!holds) goRoundAgain(request);
        else request.resolve(outcomes[index]);
        if (holds) recent.remember(reading, request.key.tokenHash);
      }
    }

    // With nothing to commit, nothing would prove a guess right.
    for (const each of decided) if (!each.draft.changed) conclude(each, !each.isGuess);
    const changed = decided.filter(({ draft }) => draft.changed);
    if (changed.length === 0) return;

    const drafts = changed.map(({ draft }) => draft);
    for (const draft of drafts) {
      if (isCanary(draft.link)) Object.assign(draft, { events: [], owesNotice: false });
    }
    const written = new Set(
      await withDeadline(commitDrafts(queries, drafts), STATEMENT_DEADLINE_MS),
    );
    for (const each of changed) {
      const holds = written.has(each.draft.link.id);
      each.draft.link.version += 1;
      if (holds) onCommit(each.draft);
      conclude(each, holds);
    }
  }

  function decide<T>(key: LinkKey, decision: Decision<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      enqueue({ key, decision, resolve: resolve as Request['resolve'], reject, rounds: 0 });
    });
  }

  return {
    decide,
    guess: (key) => recent.find(key)?.link,
    async sweep(onRevoked) {
      const links = await withDeadline(overdueLinks(queries), STATEMENT_DEADLINE_MS);
      onRevoked(new Set(links.filter(({ revoked }) => revoked).map(({ id }) => id)));
      await Promise.all(links.map(({ id }) => decide({ id }, () => {})));
    },
  };
}
