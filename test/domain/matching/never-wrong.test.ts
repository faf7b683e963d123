import t from 'tap';
import { BLIND_LAYOUTS } from './blind-layouts.ts';
import { clientsOfOffice, CODE_STYLES, diceOf, LAYOUTS, monthOf } from './offices.ts';
import { accepting, planOf, type Said } from './plan-of.ts';

const SEED = Number(process.env.SEED ?? 2_027);
/** How many files each office has in each layout. `never-wrong.long.ts` asks for more. */
const FILES = Number(process.env.FILES ?? 260);
const CLIENTS = 300;
const NOT_YET_ADDED = 5;

t.setTimeout(300_000);

/** Plans each layout in each style of codes, as it is and with every likely suggestion accepted. */
async function sendAll(layouts: typeof LAYOUTS, files: number) {
  const dice = diceOf(SEED);
  const offices = Object.keys(CODE_STYLES).map((style) => clientsOfOffice(CLIENTS, style, dice));
  // A firm that is not yet a client must not pass for the one whose name it nearly has.
  for (const client of offices.flatMap((clients) => clients.slice(0, NOT_YET_ADDED))) {
    client.name = client.name.replace(/( Ltd|»)?$/, ' Регион$1').replace(/^ИП /, 'ИП Ново');
  }
  const wrong = new Map<string, string>();
  const sent: Record<string, number> = {};
  let paths = 0;
  for (const [name, layout] of Object.entries(layouts)) {
    for (const clients of offices) {
      const month = monthOf(clients, layout, files, dice);
      const known = clients.slice(NOT_YET_ADDED);
      let said: Said = {};
      for (let round = 0; ; round++) {
        const plan = await planOf(
          known,
          month.map(({ path }) => path),
          said,
        );
        for (const [number, { client, path }] of plan.files.entries()) {
          const { owner } = month[number];
          if (client && client !== owner)
            wrong.set(`${name}, round ${round}`, `${path}: ${owner} to ${client}`);
        }
        const isSettled =
          round === 2 || ![...plan.folders, ...plan.patterns].some(({ likely }) => likely);
        if (isSettled)
          sent[name] = (sent[name] ?? 0) + plan.files.filter(({ client }) => client).length;
        if (isSettled) break;
        said = accepting(plan, said);
      }
      paths += files;
    }
  }
  const shareOf = (name: string) => sent[name] / files / offices.length;
  return { paths, wrong: Object.fromEntries(wrong), shareOf };
}

await t.test('in the usual layouts, no file goes to a wrong client', async (t) => {
  const { paths, wrong, shareOf } = await sendAll(LAYOUTS, FILES);
  t.ok(paths >= (FILES / 1_300) * 100_000);
  t.same(wrong, {});
  for (const name of ['by code', 'by code and name', 'by name', 'by month, then code']) {
    t.ok(shareOf(name) > 0.7, `most files ${name} go`);
  }
});

await t.test('nor in layouts that were written without sight of the rules', async (t) => {
  t.same((await sendAll(BLIND_LAYOUTS, Math.ceil(FILES / 4))).wrong, {});
});

await t.test(
  'a first month in folders named by client takes one press, and the next none',
  async (t) => {
    const dice = diceOf(SEED);
    const clients = clientsOfOffice(CLIENTS, 'padded', dice);
    const layout = (draw) =>
      `${draw.owner.name.replace(/[«»]/g, '')}/${LAYOUTS['flat, with no owner'](draw)}`;
    const [first, second] = [1, 2].map(() => monthOf(clients, layout, 2_000, dice));
    const plan = await planOf(
      clients,
      first.map(({ path }) => path),
    );
    const asked = plan.folders.filter(({ likely }) => !likely);
    t.ok(1 + asked.length <= 10, `one press, and ${asked.length} folders asked about one by one`);
    const said = accepting(plan);
    for (const { path, name } of asked)
      said.folderNames[name] = first.find((file) => file.path.startsWith(path)).owner;
    const next = await planOf(
      clients,
      second.map(({ path }) => path),
      said,
    );
    t.same(
      next.files.map(({ client }) => client),
      second.map(({ owner }) => owner),
    );
  },
);
