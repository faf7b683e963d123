import { sql } from 'slonik';
import type { Queries } from '../../../services/platform/postgres/database.ts';
import { storedFiles } from '../../office/stored-files.ts';
import type { Stack } from '../../support/stack.ts';

/** What the services change unasked. Every other table is compared whole, a new one too. */
const RESTLESS_TABLES = [
  ...['board', 'board_changes', 'board_counts'],
  ...['notices', 'link_reviews', 'reminder_days', 'file_removals'],
  ...['invitation_links', 'notice_links', 'passkey_challenges'],
  'awaited_items',
  ...['checkpoints', 'journal_tiles', 'commitments'],
];
const STEADY_PARTS = {
  journal_runs: sql.fragment`select id, asked_by from journal_runs`,
  // Any message to the bot leaves its sender's profile.
  accounts: sql.fragment`
    select id, chosen_language from accounts where chosen_language is not null
  `,
  batch_files: sql.fragment`
    select f.* from batch_files f join batches b on b.id = batch_id
    where state in ('open', 'waiting')
  `,
  batch_words: sql.fragment`
    select w.* from batch_words w join batches b on b.id = batch_id
    where state in ('open', 'waiting')
  `,
  // Any file from a client leaves an arrival. These are the ones that a button has settled.
  arrivals: sql.fragment`select id, client_id from arrivals where is_asked and client_id is not null`,
  arrival_files: sql.fragment`select arrival_id from arrival_files where outcome = 'dropped'`,
  incoming_files: sql.fragment`select to_jsonb(f) - 'is_announced' from incoming_files f`,
  // Less the ids of the bot's prompts, and what a link's message shows.
  drafts: sql.fragment`select to_jsonb(d) - 'prompt_ids' from drafts d`,
  links: sql.fragment`select to_jsonb(l) - 'shown' from links l`,
  // A tap on somebody else's document is journalled on purpose.
  events: sql.fragment`select id from events where type not in ('notified', 'reminded', 'refused')`,
  media_fetches: sql.fragment`select id from media_fetches`,
  media_requests: sql.fragment`select id from media_requests`,
  sessions: sql.fragment`select secret_hash from sessions`,
  subscriptions: sql.fragment`select id, resting_until from subscriptions`,
  webhook: sql.fragment`select wanted from webhook`,
};

/** Notes the state as `db` sees it. The answer names the tables and files that differ by then. */
export async function watchState({ database, documentsDir }: Stack, db: Queries = database) {
  const tables: readonly string[] = await db.anyFirst(sql.unsafe`
    select tablename::text from pg_tables
    where schemaname = 'public' and tablename <> all(${sql.array(RESTLESS_TABLES, 'text')})
  `);
  const digests = sql.join(
    tables.map((name) => {
      const rows = STEADY_PARTS[name] ?? sql.fragment`table ${sql.identifier([name])}`;
      return sql.fragment`(select sum(hashtextextended(r::text, 0))::text from (${rows}) r)`;
    }),
    sql.fragment`, `,
  );
  const read = (db: Queries) => db.oneFirst(sql.unsafe`select json_build_array(${digests})`);
  const [before, files] = await Promise.all([read(db), storedFiles(documentsDir)]);

  return async function changes(): Promise<string[]> {
    const [after, filesNow] = await Promise.all([read(database), storedFiles(documentsDir)]);
    return [
      ...tables.filter((_, place) => before[place] !== after[place]),
      // Files only go later, by a chore, and only once their rows have changed.
      ...filesNow.filter((name) => !files.includes(name)).map((name) => `the file ${name}`),
    ];
  };
}
