import { sql } from 'slonik';
import { INBOX_BUTTON } from '../../../services/bot/inbox/document-list.ts';
import { PAGES } from '../../../services/office/console/pages.ts';
import { signIn } from '../../support/console.ts';
import { subscribe } from '../../support/subscriber.ts';
import { CLIENTS, fillYears, FIRST_TELEGRAM_ID } from '../fill-years.ts';
import { Meter } from '../processes.ts';
import { percentile, type Report, type Row } from '../report.ts';
import type { Rig } from '../rig.ts';
import { timeRuns } from '../time-runs.ts';

const RUNS = 5;

const boardPaths = (name: string, path: string, lateId: string, batch: string) => ({
  [`${name}, a batch`]: `${path}?batch=${batch}`,
  [`${name}, a client`]: `${path}?client=client-7`,
  [`${name}, not collected`]: `${path}?stage=outstanding`,
  [`${name}, behind`]: `${path}?stage=behind`,
  [`${name}, needs a call`]: `${path}?stage=stuck`,
  [`${name}, a stage that none is at`]: `${path}?stage=spent`,
  [`${name}, all years by date`]: `${path}?from=2000-01-01`,
  [`${name}, a late page`]: `${path}?after=${lateId}`,
});

/** Every GET page, and then the queries that make some of them work hardest. */
function pathsToTime(ids: Record<string, string>) {
  const { documents: id, batches: batch } = ids;
  // The fill has no stored file to download, and proofs are timed with a keeper.
  const plain = PAGES.filter(
    ({ method, path }) => method === 'get' && !/\/(content|proof)$/.test(path),
  ).map(({ path }) => [
    `/console${path}`,
    path
      .replace('{code}', 'client-7')
      .replace('{id}', ids[path.split('/')[1]])
      .replace('{account}', String(FIRST_TELEGRAM_ID + 7)),
  ]);
  return {
    ...Object.fromEntries(plain),
    // An export takes as long as it is large, so it is timed for one client's week.
    '/console/board/export': `/board/export?client=client-7&batch=${batch}`,
    ...boardPaths('Board', '/board', ids.sendings, batch),
    ...boardPaths('Board by document', '/board/documents', id, batch),
    'From clients, done': '/incoming?state=done',
    'From clients, a client': '/incoming?client=client-7',
    'Requests, owed': '/requests?state=owed',
    'Requests, answered': '/requests?state=answered',
    'Requests, a late page': `/requests?after=${ids.requests}`,
    'Clients, searched': '/clients?q=27',
    'Documents, a late page': `/documents?after=${id}`,
    'Search, a common word': '/documents?q=сверки',
    'Search, one old document': '/documents?q=1234.pdf',
    'Search, a client and a word': '/documents?q=client-27+invoice',
    'Search, nothing found': '/documents?q=договор',
    'Search, two words never together': '/documents?q=сверки+invoice',
    'Search, two letters, nothing found': '/documents?q=щщ',
    'Journal, a late page': '/journal?after=1000',
    'Journal, a rare event': '/journal?type=recalled',
    'Journal, a client and an event': '/journal?client=client-7&type=confirmed',
  } as Record<string, string>;
}

export async function consolePages(rig: Rig): Promise<Report> {
  const { stack, server, quick } = rig;
  const documents = quick ? 20_000 : 200_000;
  await fillYears(rig, documents);
  const member = await signIn(stack);
  await stack.database.query(sql.unsafe`
    update clients set responsible_id = ${member.staff.id} where code like '%3'
  `);
  const sheet = await member.post('/clients/client-7/invitations');
  const made = sheet.headers.get('location')!.split('/').at(-1)!;
  const ids = await stack.database.one(sql.unsafe`
    select id as documents, sending_id as sendings, batch_id as batches, ${member.staff.id}::uuid as staff,
      (select id from api_keys limit 1) as keys, ${made}::text as made
    from documents where client_id = (select id from clients where code = 'client-7') and kind = 'outgoing'
    order by created_at limit 1
  `);
  const answer = await stack.database.one(sql.unsafe`
    select document_id as incoming, i.id as item, s.id as requests, s.round_id as round
    from incoming_files f join request_items i on i.id = f.item_id join sendings s on s.id = i.sending_id
    where f.client_id = (select id from clients where code = 'client-7') and i.accepted_at is null
    order by f.number limit 1
  `);
  const subscriber = await subscribe(
    { teardown: (step) => rig.held.defer(step as () => void) },
    stack.api,
    { types: ['recalled'] },
  );
  Object.assign(ids, answer, {
    subscriptions: subscriber.id,
    'request-items': answer.item,
    'request-rounds': answer.round,
  });

  const size = `${documents.toLocaleString('en')} documents, with ten events each`;
  const notes = [`Console pages: ${CLIENTS} clients and ${size}.`];
  const rows: Row[] = [];
  async function time(name: string, ask: (run: number) => Promise<{ status: number }>) {
    const { status } = await ask(RUNS);
    if (status >= 400) {
      // The fill takes too long to throw the other pages' figures away.
      process.exitCode = 1;
      return void notes.push(`FAILED: ${name} answered ${status}.`);
    }
    const meter = new Meter(server);
    const timesMs = await meter.time(() =>
      timeRuns(RUNS, async (run) => {
        const { status } = await ask(run);
        if (status >= 400) throw new Error(`${name} answered ${status}`);
      }),
    );
    console.error(
      `${name}: ${percentile(timesMs, 50).toFixed(0)} ms, CPU ${(meter.serverCpuMs / RUNS).toFixed(0)} ms`,
    );
    rows.push(
      { work: `${name}, p50, ms`, talon: percentile(timesMs, 50), goal: { atMost: 100 } },
      { work: '… server CPU, ms', talon: meter.serverCpuMs / RUNS },
    );
  }

  for (const [name, path] of Object.entries(pathsToTime(ids))) {
    await time(name, () => member.get(path));
  }
  // Postgres plans for the average client, so clients with no history are the hardest case.
  const own = Array.from({ length: CLIENTS / 2 }, (_, n) => `client-${n + 1}`);
  const quiet = Array.from({ length: 30 }, (_, n) => `quiet-${n + 1}`);
  for (const code of quiet) await stack.api.post('/clients', { code, name: code });
  const limits = { '30 clients': own.slice(0, 30), '150 clients': own, '30 new clients': quiet };
  for (const [label, clients] of Object.entries(limits)) {
    const limited = await signIn(stack);
    await stack.api.post(`/staff/${limited.staff.id}/clients`, { clients });
    const before = rows.length;
    for (const [name, path] of Object.entries(pathsToTime(ids))) {
      const isRefused = [403, 404, 410].includes((await limited.get(path)).status);
      if (!isRefused) await time(`Limited to ${label}: ${name}`, () => limited.get(path));
    }
    const pages = rows.splice(before).filter(({ goal }) => goal);
    notes.push(`Limited to ${label}: the slowest of the ${pages.length} pages open to the member.`);
    rows.push(pages.reduce((slowest, page) => (page.talon > slowest.talon ? page : slowest)));
  }
  const chat = (run: number) => stack.chat(FIRST_TELEGRAM_ID + 1 + run);
  await time("The bot's inbox", (run) => chat(run).tap(1, INBOX_BUTTON));
  await time("The bot's inbox, searched", (run) => chat(run).send('договор'));
  return { rows, notes };
}
