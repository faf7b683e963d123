import { pruneDrafts } from '../domain/drafts/drafts.ts';
import { pruneArrivals } from '../domain/incoming/arrivals.ts';
import { pruneShowings } from '../domain/invitations/accept-invitation.ts';
import { pruneGuesses } from '../domain/invitations/guess-limit.ts';
import { pruneInvitationLinks } from '../domain/invitations/mailed-invitations.ts';
import type { InvitationsPolicy } from '../domain/invitations/policy.ts';
import { noticeBacklog } from '../domain/notices/notice-backlog.ts';
import { pruneNotices } from '../domain/notices/settle-notices.ts';
import { countStuckSubscriptions, pruneGivenUpEvents } from '../domain/subscriptions/upkeep.ts';
import type { Database } from '../platform/postgres/database.ts';
import type { Chore } from '../platform/service/repeat.ts';
import type { BotMetrics } from './metrics.ts';

/** Apart from the scrape, so that `/metrics` answers while Postgres is down. */
export function backlogChore(database: Database, metrics: BotMetrics): Chore {
  return {
    name: 'measure backlogs',
    everyMs: 2_000,
    async run() {
      const { owed, oldestSeconds } = await noticeBacklog(database);
      metrics.owedNotices.set(owed);
      metrics.oldestNoticeSeconds.set(oldestSeconds);
      for (const [state, count] of Object.entries(await countStuckSubscriptions(database))) {
        metrics.stuckSubscriptions.set({ state }, count);
      }
    },
  };
}

export function pruneChore(database: Database, { guessLimit }: InvitationsPolicy): Chore {
  return {
    name: 'prune',
    everyMs: 3_600_000,
    async run(stopping) {
      await pruneGuesses(database, guessLimit);
      await pruneShowings(database);
      await pruneInvitationLinks(database);
      await pruneDrafts(database);
      await pruneArrivals(database);
      await pruneGivenUpEvents(database);
      await pruneNotices(database, stopping);
    },
  };
}
