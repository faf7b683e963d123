import { Registry } from 'prom-client';
import { sql } from 'slonik';
import { journalChores } from '../../services/keeper/journal/chores.ts';
import { createLogger } from '../../services/platform/service/logging.ts';
import { repeat } from '../../services/platform/service/repeat.ts';
import { heldBy, type Lifetime } from './lifetime.ts';
import type { Stack } from './stack.ts';
import { waitFor } from './wait.ts';

export const allSealed = ({ database }: Pick<Stack, 'database'>, ms?: number) =>
  waitFor(
    () =>
      database.exists(sql.unsafe`
        select where (select max(id) from events) = (select max(last_event_id) from checkpoints)
      `),
    'every event to be sealed',
    ms,
  );

/** The keeper's work on the journal, without the rest of the keeper, and with shorter pauses. */
export async function keepJournal(t: Lifetime, stack: Stack) {
  const site = {
    journal: {
      key: stack.secrets.journalKey,
      alertmanagerUrl: stack.monitoringUrl('alertmanager'),
    },
    // Half a day off, so that no daily witness falls into the test.
    backup: { dir: stack.dir, time: `${(new Date().getUTCHours() + 12) % 24}:00`, timeZone: 'UTC' },
  };
  const log = createLogger('keeper');
  log.level = 'silent';
  const held = heldBy(t);
  for (const chore of await journalChores(stack.database, site, {
    registry: new Registry(),
    log,
  })) {
    held.defer(repeat({ ...chore, everyMs: chore.everyMs / 8 }, log));
  }
}
