import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import type { Lifetime } from '../../support/lifetime.ts';
import type { Stack } from '../../support/stack.ts';
import { subscribe } from '../../support/subscriber.ts';
import { diceFor } from './dice.ts';
import type { Followed } from './evidence.ts';

/** Each failure doubles an event's pause, and the soak has to wait for the last. */
const MAX_FAILURES = 2;
const READ_EVERY_MS = 250;
/** A look reads the whole journal's ids, in the process that answers for the subscriber. */
const LOOK_EVERY_MS = 2_000;

/** Two programs that follow the journal: a subscriber that fails at random, and a reader of the cursor. */
export async function startFollowers(t: Lifetime, { api, database }: Stack, seed: number) {
  const subscriber = await subscribe(t, api, {
    answer({ payload, earlier }, response) {
      const dice = diceFor(seed, 'subscriber', payload.data.id, earlier);
      const answer =
        earlier < MAX_FAILURES ? dice.pick({ 200: 70, 500: 15, 429: 5, cut: 10 }) : 200;
      return answer === 'cut' ? void response.destroy() : Number(answer);
    },
  });
  const [{ id: start }] = (await api.get('/journal?type=subscription-added')).body.events;

  const read: number[] = [];
  let isReading = true;
  const reading = (async () => {
    for (let cursor = start; isReading; await sleep(READ_EVERY_MS)) {
      const answer = await api.get(`/journal?limit=1000&after=${cursor}`).catch(() => null);
      if (answer?.status !== 200) continue;
      read.push(...answer.body.events.map(({ id }) => id));
      cursor = answer.body.cursor;
    }
  })();

  async function followed(): Promise<Followed> {
    // Noted first, so that all which they have seen is in the journal that is read next.
    const seen = {
      subscribed: subscriber.accepted.map(({ payload }) => payload.data.id),
      failedPosts: subscriber.posts.length - subscriber.accepted.length,
      read: [...read],
    };
    const ids = sql.unsafe`select id from events where id > ${start} order by id`;
    return { ...seen, journal: [...(await database.anyFirst(ids))] };
  }

  /** A slow machine leaves a long backlog, so this gives up only after `stallMs` with no progress. */
  async function catchUp(stallMs: number): Promise<Followed> {
    let [leastOwed, progressAt] = [Infinity, Date.now()];
    for (; ; await sleep(LOOK_EVERY_MS)) {
      const now = await followed();
      const owed = countOwed(now);
      if (leastOwed === Infinity) console.log(`# The followers are owed ${owed} events.`);
      if (owed < leastOwed) [leastOwed, progressAt] = [owed, Date.now()];
      if (owed === 0 || Date.now() - progressAt > stallMs) return now;
    }
  }

  return {
    secrets: [subscriber.secret, new URL(subscriber.url).search],
    catchUp,
    async stop() {
      isReading = false;
      await reading;
    },
  };
}

function countOwed({ journal, subscribed, read }: Followed) {
  const missing = (seen: number[]) => new Set(journal).difference(new Set(seen)).size;
  return missing(subscribed) + missing(read);
}
