// The soak itself. `soak.ts` starts it in a mount namespace, with the stack's state on a small disk.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { startStack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { limitHeaps } from '../memory-limits.ts';
import { diceFor } from './dice.ts';
import type { Evidence, Plan, Strike } from './evidence.ts';
import { FAULTS } from './faults.ts';
import { startFollowers } from './followers.ts';
import { isAtRest, readRecords } from './records.ts';
import { Traffic } from './traffic.ts';

const READ_CHATS_EVERY = 25;
const GIVE_UP_MS = 120_000;

const plan: Plan & { dir: string; diskBytes: number } = JSON.parse(process.argv[2]);
const { clients, sendEveryMs, faultMs, links } = plan.short
  ? { clients: 8, sendEveryMs: 150, faultMs: 400, links: { lease: '4s' } }
  : { clients: 20, sendEveryMs: 100, faultMs: 1_000, links: {} };
await using held = new AsyncDisposableStack();
const lifetime = { teardown: (step) => held.defer(async () => void (await step())) };
const stack = await startStack(lifetime, {
  dir: plan.dir,
  policies: { links, documents: { keepFree: '16MiB' }, notices: { waitAtMost: '10s' } },
  env: limitHeaps,
});
const redis = new Redis(stack.redisUrl, { retryStrategy: () => 100 }).on('error', () => {});
held.defer(() => redis.disconnect());
const followers = await startFollowers(lifetime, stack, plan.seed);
const traffic = new Traffic(stack, plan.seed);
await traffic.enrol(clients);

const strikes: Strike[] = [];
const startedAt = performance.now();
let striking = true;

/** Slows down when it is ahead of the faults, so that the deliveries are spread among them all. */
async function sendSteadily() {
  while (striking) {
    // A machine that cannot keep up must not drown.
    if (traffic.running.size < 4 * clients) traffic.send();
    const isAhead = traffic.deliveries / plan.deliveries > (strikes.length + 1) / plan.faults;
    await sleep(sendEveryMs * (isAhead ? 3 : 1));
  }
  await Promise.all(traffic.running);
}

async function isServing() {
  for (const name of ['nginx', 'issuer', 'bot', 'office']) {
    if (!(await fetch(`${stack.monitoringUrl(name)}/readyz`, { method: 'HEAD' })).ok) return false;
  }
  await redis.set('probe', 'written');
  const botIsBack = String(await redis.client('LIST'))
    .trim()
    .includes('\n');
  return botIsBack && traffic.probe();
}

/** Every kind of fault once, in a new order each round. */
async function strike(number: number) {
  const names = Object.keys(FAULTS);
  const round = diceFor(plan.seed, 'round', Math.floor(number / names.length)).shuffled(names);
  const fault = round[number % names.length];
  const dice = diceFor(plan.seed, 'fault', number);
  await sleep(dice.between(faultMs / 2, faultMs));
  await FAULTS[fault](
    { stack, redis, diskBytes: plan.diskBytes },
    dice.between(faultMs / 2, faultMs * 1.5),
  );
  const endedAt = performance.now();
  const recoveryMs = await waitFor(isServing, 'service', GIVE_UP_MS).then(
    () => Math.round(performance.now() - endedAt),
    () => null,
  );
  console.log(`# ${number + 1}. ${fault}: ${recoveryMs} ms; ${traffic.deliveries} deliveries`);
  return { fault, recoveryMs };
}

const sending = sendSteadily();
await waitFor(() => traffic.deliveries > 0, 'the first delivery', GIVE_UP_MS);
while (strikes.length < plan.faults || traffic.deliveries < plan.deliveries) {
  strikes.push(await strike(strikes.length));
  if (strikes.at(-1).recoveryMs === null) break;
  if (strikes.length % READ_CHATS_EVERY === 0) await traffic.chats();
}
striking = false;
await sending;
// What never comes to rest is for the checks to name.
await waitFor(() => isAtRest(stack), 'rest', GIVE_UP_MS).catch(() => {});

const followed = await followers.catchUp(GIVE_UP_MS);
await followers.stop();

const evidence: Evidence = {
  followed,
  uploads: traffic.staff.uploads,
  errands: traffic.errands,
  strikes,
  chats: await traffic.chats(),
  ...(await readRecords(stack, [...traffic.invitations, ...followers.secrets])),
  seconds: Math.round((performance.now() - startedAt) / 1000),
};
await writeFile(join(plan.dir, 'evidence.json'), JSON.stringify(evidence));
