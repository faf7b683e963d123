import { parse } from 'csv-parse/sync';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { STAGE_WORDING } from '../../../services/domain/board/stage-wording.ts';
import { handover, obstacle, lastFailure, STAGES } from '../../../services/domain/board/stages.ts';
import { call } from '../../../services/domain/reminders/call-list.ts';
import { LANGUAGES } from '../../../services/platform/text/language.ts';
import { talonWith } from '../../cli/run-talon.ts';
import { signIn } from '../../support/console.ts';
import type { ServedOffice } from '../served-office.ts';
import { CALLS, HANDOVERS, NOTES, openScene, STATES } from './states.ts';

const found = (phrases: typeof NOTES, language: string, text = '') =>
  Object.keys(phrases)
    .filter((key) => text.includes(phrases[key][language]))
    .join(' ');
const rowWith = (page: string, mark: string) =>
  page.match(/<tr>.*?<\/tr>/gs)?.find((row) => row.includes(mark));
const badgeIn = (markup: string) => /class="badge \w+">([^<]+)/.exec(markup)?.[1];

export async function everyStateOnEverySurface(t: Test, office: ServedOffice) {
  const { owner, api } = office;
  const column = (n: number) => STATES.flatMap((state) => state[n]?.split(' ') ?? []);
  for (const [values, n] of [
    [STAGES, 1],
    [handover.options, 2],
    [[...lastFailure.options, ...obstacle.options], 3],
    [call.shape.reasons.element.options, 4],
  ] as const) {
    t.same(
      values.filter((value) => !column(n).includes(value)),
      [],
      'each has a row in STATES',
    );
  }

  const scenes = [];
  for (const [n, [steps, stage, handover, notes = '', call = '']] of STATES.entries()) {
    const scene = await openScene(owner, `state${n}`);
    for (const step of steps.split(' ').filter(Boolean)) await scene.steps[step]();
    scenes.push({ ...scene, name: steps, stage, handover, notes, call });
  }
  // An exhausted link joins the call list only after a while.
  await owner.query(sql.unsafe`update events set at = at - interval '1 day'`);
  await owner.query(sql.unsafe`insert into board_changes (document_id) select id from documents`);

  const talon = talonWith({ TALON_URL: office.publicUrl, TALON_API_KEY: office.apiKey });
  const [listed, phoned] = [await talon('board'), await talon('calls')].map(({ stdout }) =>
    stdout.split('\n'),
  );
  const { documents } = (await api.get('/board')).body;
  const { calls } = (await api.get('/calls')).body;
  for (const { id, code, name, stage, handover, notes, call } of scenes) {
    const facts = {
      stage,
      handover,
      lastFailure: lastFailure.options.find((each) => notes.includes(each)) ?? null,
      exhausted: notes.includes('exhausted'),
      obstacle: obstacle.options.find((each) => call.startsWith(each)) ?? null,
    };
    const line = listed.find((each) => each.includes(id));
    t.has(
      {
        board: documents.find((row) => row.id === id),
        record: (await api.get(`/documents/${id}/record`)).body,
        call: calls.find(({ client }) => client === code)?.reasons.join(' ') ?? '',
        cli: [line.split(/ +/)[2], found(NOTES, 'en', line)],
        cliCall: found(
          CALLS,
          'en',
          phoned.find((each) => each.startsWith(`${code} `)),
        ),
      },
      { board: facts, record: facts, call, cli: [stage, notes], cliCall: call },
      `the API and the CLI after: ${name}`,
    );
  }

  const viewer = await signIn(office, 'viewer');
  const get = async (path: string): Promise<string> => (await viewer.get(path)).body;
  for (const language of LANGUAGES) {
    await viewer.post('/language', { language });
    const [board, callList] = [await get('/board/documents'), await get('/calls')];
    const table: string[][] = parse(await get('/board/export'), { delimiter: ';', bom: true });
    for (const { id, code, name, stage, handover, notes, call } of scenes) {
      const inBrief = (markup: string) => [
        badgeIn(markup.replace(/^.*?<\/td>/s, '')),
        found(NOTES, language, markup),
      ];
      const inFull = (page: string) => {
        const [facts] = /<dl class="facts">.*?<\/dl>/s.exec(page);
        return [badgeIn(facts), found(NOTES, language, facts), found(HANDOVERS, language, page)];
      };
      const cells = table.find((row) => row.includes(id));
      const brief = [STAGE_WORDING[language][stage][0], notes];
      t.same(
        {
          board: inBrief(rowWith(board, id)),
          export: [cells[4], found(NOTES, language, cells.at(-1))],
          page: inFull(await get(`/documents/${id}`)),
          record: inFull(await get(`/documents/${id}/record`)),
          call: found(CALLS, language, rowWith(callList, `/clients/${code}"`)),
        },
        {
          board: brief,
          export: brief,
          page: [...brief, handover],
          record: [...brief, handover],
          call,
        },
        `the console in ${language} after: ${name}`,
      );
    }
  }

  await viewer.post('/language', { language: 'en' });
  const counts = [
    ...(await get('/calls')).matchAll(/href="\/console(\/board\/documents\?[^"]+)">(\d+)</g),
  ];
  t.equal(counts.length, calls.length);
  for (const [, path, count] of counts) {
    const rows = (await get(path.replaceAll('&amp;', '&'))).match(/\/record"/g);
    t.equal(rows.length, Number(count), 'a count on the call list is that of the page it opens');
  }

  const lost = scenes.find(({ notes }) => notes.includes('link-undelivered'));
  for (const path of [`/documents/${lost.id}`, `/documents/${lost.id}/record`]) {
    const page = await get(path);
    t.same(page.match(/(?<=data-label="Event"><div>)[^<]+/g).sort(), [
      'Telegram did not accept the message with the link (links made: 7)',
      'Telegram or the mail server accepted a notice',
    ]);
    t.notMatch(page, /Not used yet|Revoked|good until/);
  }
  t.match(await get(`/documents/${lost.id}/record`), 'to have blocked the bot');
  const paused = scenes.find(({ name }) => name === 'pausedTap link');
  t.match(await get(`/documents/${paused.id}/record`), /request was refused<small>[^<]*the pause/);
}
