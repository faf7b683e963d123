import { isDownloadRush } from '../../domain/notices/download-rush.ts';
import { createCalendar } from '../../domain/reminders/calendar.ts';
import { chase, type Chasing } from '../../domain/reminders/chase.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import type { BotSettings } from '../settings.ts';

export function chasingOf({ policies, office }: BotSettings, database: Database): Chasing {
  const calendar = createCalendar(policies.reminders, office.timeZone);
  return { database, policy: policies.reminders, calendar, now: () => new Date() };
}

export function chaseChore(chasing: Chasing): Chore {
  return {
    name: 'owe reminders',
    everyMs: 5_000,
    run: async () => (await isDownloadRush(chasing.database)) || chase(chasing),
  };
}
