import { Agent, request } from 'node:http';
import { sql } from 'slonik';
import t from 'tap';
import { metric } from '../../support/deliveries.ts';
import { addParcel, addRecipient } from '../../support/parcels.ts';
import { startStack } from '../../support/stack.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 40);
const CLAIMS = 50;

const stack = await startStack(t, { issuers: 2 });
const recipient = await addRecipient(stack);
const agent = new Agent({ keepAlive: true });
t.teardown(() => agent.destroy());

function post(url: string) {
  return new Promise<number>((resolve, reject) => {
    request(url, { method: 'POST', agent }, (response) => {
      response.resume().on('end', () => resolve(response.statusCode!));
    })
      .on('error', reject)
      .end();
  });
}

await t.test('rule 7: of 50 claims across two issuers exactly one wins, each time', async (t) => {
  const outcomes = new Set<string>();
  for (let round = 0; round < ROUNDS; round++) {
    const document = await addParcel(stack, recipient.code, 10);
    const { url } = await recipient.issue(document.key, { leaseMs: 600_000 });
    const statuses = await Promise.all(Array.from({ length: CLAIMS }, () => post(url)));
    const count = (status: number) => statuses.filter((each) => each === status).length;
    outcomes.add(`${count(303)} won, ${count(409)} busy`);
  }
  t.same([...outcomes], [`1 won, ${CLAIMS - 1} busy`]);
  t.equal(
    await stack.database.oneFirst(
      sql.unsafe`select count(distinct attempt_id) from events where type = 'claimed'`,
    ),
    ROUNDS,
  );
  for (const issuer of ['issuer', 'issuer-2']) {
    const wins = metric(await stack.metrics(issuer), 'talon_link_events_total{type="claimed"}');
    t.ok(wins > 0, `${issuer} won ${wins} times`);
  }
});
