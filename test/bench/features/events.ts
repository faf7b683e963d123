import { sql } from 'slonik';
import { subscribe } from '../../support/subscriber.ts';
import { waitFor } from '../../support/wait.ts';
import { accepted, DEADLINE_MS, type Round } from './round.ts';

export async function followEvents({ rig: { stack, held }, talon, time, sized }: Round) {
  const { api, database } = stack;
  const count = sized(5_000);
  const subscriber = await subscribe({ teardown: (step) => held.defer(step as () => void) }, api, {
    types: ['reminded'],
  });
  const after = String(await database.oneFirst(sql.unsafe`select max(id) from events`));

  await time('Follow 5,000 events: subscription', async () => {
    await database.query(sql.unsafe`
      insert into events (type, client_id, account_id, document_id, details)
      select type, client_id, account_id, document_id, details
      from (select * from events where type = 'reminded' limit 1) one, generate_series(1, ${count}::int)
    `);
    await waitFor(() => subscriber.accepted.length >= count, 'every event', DEADLINE_MS);
  });
  await api.delete(subscriber.path);
  await time('Follow 5,000 events: API', async () => {
    for (let next = after; next !== null;)
      ({ next } = (await accepted(api.get(`/journal?limit=1000&after=${next}`))).body);
  });
  await time('Follow 5,000 events: command line', () => talon('journal', '--after', after));
}
