import type { Test } from 'tap';
import type { Caller } from './callers.ts';
import { watchState } from './state.ts';
import { offeredBy, type Surface } from './surface.ts';
import type { World } from './world.ts';

/** The secrets in a text, each with the words around it. */
export function leaksIn(text: string, secrets: string[]): string[] {
  const folded = text.toLowerCase();
  return secrets
    .map((secret) => folded.indexOf(secret))
    .filter((place) => place >= 0)
    .map((place) => text.slice(Math.max(0, place - 80), place + 80));
}

export function checkListing(t: Test, { table, offered, cases }: Surface) {
  const rows = [...table.keys()];
  const listed = new Set(rows.map(offeredBy));
  t.strictSame([...new Set(offered).difference(listed)], [], 'the table lacks nothing');
  t.strictSame([...listed.difference(new Set(offered))], [], 'it lists nothing that is gone');
  t.strictSame(Object.keys(cases).sort(), rows.sort(), 'each row has a request');
}

/** Tries every cell. A row's refusals come first, and its successes each get fresh fixtures. */
export async function walkTable(t: Test, world: World, surface: Surface) {
  const callers = [...surface.outsiders, ...world.callers];
  const seenByLimited: string[] = [];

  for (const [row, expected] of surface.table) {
    const got: Record<string, string> = {};
    const unexpected: Record<string, string> = {};
    const prepare = (caller: Caller) => surface.cases[row](world.own, caller);
    async function attempt(caller: Caller, request: unknown) {
      const { outcome, text } = await surface.perform(caller, request);
      got[caller.column] = outcome;
      if (outcome !== expected[caller.column]) unexpected[caller.column] = text.slice(-600);
      if (caller.isLimited) seenByLimited.push(`${row}: ${text}`);
    }

    const refused = callers.filter(({ column }) => surface.isRefusal(expected[column]));
    const requests = new Map<Caller, unknown>();
    for (const caller of refused) {
      // A refusal uses nothing up, so a request that is not made for its caller serves them all.
      const isForAny = surface.cases[row].length < 2;
      requests.set(caller, (isForAny && requests.get(refused[0])) || (await prepare(caller)));
    }
    const changes = refused.length > 0 && (await watchState(world.stack));
    for (const [caller, request] of requests) await attempt(caller, request);
    const changedByRefusals = changes ? await changes() : [];

    for (const caller of callers) {
      if (!requests.has(caller)) await attempt(caller, await prepare(caller));
    }
    await world.make.unpause();
    t.strictSame({ ...got, changedByRefusals }, { ...expected, changedByRefusals: [] }, row, {
      unexpected,
    });
  }

  const secrets = await world.secrets();
  const leaks = seenByLimited.flatMap((text) =>
    leaksIn(text, secrets).map((leak) => `${text.split(':')[0]}: ${leak}`),
  );
  t.strictSame(leaks, [], 'no limited caller saw anything of the others');
}
