import { withDeadline } from '../../platform/deadline.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import type { Queries } from '../../platform/postgres.ts';
import { lapseLeases } from './breaks.ts';
import { draftOf, type Draft } from './draft.ts';
import type { NamedAttempt } from './holder.ts';
import {
  commitDrafts,
  findLinks,
  leasedLinkIds,
  STATEMENT_TIMEOUT_MS,
  type FoundLink,
  type LinkKey,
} from './link-rows.ts';

/** A rule. It may run again on a fresh draft, so it must touch nothing but the draft. */
export type Decision<T> = (draft: Draft, named: NamedAttempt | undefined) => T;

export interface LinkLedger {
  /** Resolves once what the rule decided is committed, or with undefined if there is no such link. */
  decide<T>(key: LinkKey, decision: Decision<T>): Promise<T | undefined>;
  /** Journals the leases that lapsed while nobody asked for their links. */
  sweep(): Promise<void>;
}

interface Request {
  key: LinkKey;
  decision: Decision<unknown>;
  resolve: (outcome: unknown) => void;
  reject: (error: unknown) => void;
  conflicts: number;
}

const MAX_ROUND = 256;
const MAX_CONFLICTS = 100;
/** For a server that has stopped answering. One that is merely slow cancels the statement first. */
const STATEMENT_DEADLINE_MS = STATEMENT_TIMEOUT_MS + 1_000;

/** The attempt that a key's secret names. It may have been made earlier in this very round. */
function namedAttempt({ link }: Draft, key: LinkKey, row: FoundLink): NamedAttempt | undefined {
  if (link.attempt && link.attempt.secretHash === key.secretHash) return link.attempt;
  return row.attemptId === null ? undefined : { id: row.attemptId, network: row.network };
}

/**
 * Applies rules to links in rounds. A round reads the links of all waiting requests in one
 * statement, decides in order of arrival, and commits in one more, so that simultaneous requests
 * share their round trips and their fsync. A request whose link somebody else changed in between
 * goes round again.
 */
export function createLinkLedger(queries: Queries, onCommit: (draft: Draft) => void): LinkLedger {
  const waiting: Request[] = [];
  let running = false;

  function enqueue(request: Request): void {
    waiting.push(request);
    if (running) return;
    running = true;
    setImmediate(() => void runRounds());
  }

  async function runRounds(): Promise<void> {
    while (waiting.length > 0) {
      const requests = waiting.splice(0, MAX_ROUND);
      await runRound(requests).catch((error: unknown) => {
        // Those behind would only wait for the same failure, one deadline after another.
        for (const request of [...requests, ...waiting.splice(0)]) request.reject(error);
      });
    }
    running = false;
  }

  function goRoundAgain(request: Request): void {
    request.conflicts += 1;
    if (request.conflicts <= MAX_CONFLICTS) setTimeout(enqueue, request.conflicts, request);
    else request.reject(new OperatorError('A link stayed locked for too long.'));
  }

  async function runRound(requests: Request[]): Promise<void> {
    const keys = requests.map(({ key }) => key);
    const rows = await withDeadline(findLinks(queries, keys), STATEMENT_DEADLINE_MS);
    const rowOf = new Map(rows.map((row) => [row.keyIndex, row]));

    const drafts = new Map<number, Draft>();
    const uncommitted: { request: Request; linkId: number; outcome: unknown }[] = [];
    for (const [index, request] of requests.entries()) {
      const row = rowOf.get(index);
      if (!row) {
        request.resolve(undefined);
        continue;
      }
      const draft = drafts.get(row.link.id) ?? draftOf(row.link);
      drafts.set(row.link.id, draft);
      lapseLeases(draft);
      const outcome = request.decision(draft, namedAttempt(draft, request.key, row));
      if (draft.changed) uncommitted.push({ request, linkId: row.link.id, outcome });
      else request.resolve(outcome);
    }
    if (uncommitted.length === 0) return;

    const changed = [...drafts.values()].filter((draft) => draft.changed);
    const written = new Set(
      await withDeadline(commitDrafts(queries, changed), STATEMENT_DEADLINE_MS),
    );
    for (const draft of changed) if (written.has(draft.link.id)) onCommit(draft);
    for (const { request, linkId, outcome } of uncommitted) {
      if (written.has(linkId)) request.resolve(outcome);
      else goRoundAgain(request);
    }
  }

  function decide<T>(key: LinkKey, decision: Decision<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      enqueue({ key, decision, resolve: resolve as Request['resolve'], reject, conflicts: 0 });
    });
  }

  return {
    decide,
    async sweep() {
      const ids = await leasedLinkIds(queries);
      await Promise.all(ids.map((id) => decide({ id }, () => {})));
    },
  };
}
