import type { Test } from 'tap';
import type { Aim } from './aim.ts';
import type { Caller } from './callers.ts';
import { watchState } from './state.ts';
import type { Surface } from './surface.ts';
import { leaksIn } from './walk.ts';
import { MARKER, type World } from './world.ts';

const KINDS = [
  'client',
  'clientId',
  'account',
  'document',
  'sending',
  'invitation',
  'batch',
  'rule',
  ...(['file', 'doneFile', 'heldFile', 'request', 'round', 'item'] as const),
] as const;

const namedIn = (request: unknown, aim: Aim) =>
  KINDS.filter((kind) => JSON.stringify(request).includes(aim[kind]));

/** An answer may repeat what the request named, and tell the time. */
function comparable(text: string, request?: unknown, aim?: Aim): string {
  for (const kind of aim ? namedIn(request, aim) : [])
    text = text.replaceAll(aim![kind], `<${kind}>`);
  return text.replaceAll(/"madeAt":"[^"]+"|from its journal on [^.]+/g, '');
}

/** Aims each request at the others' things, and then at ones that never existed. */
export async function checkOthersAreMissing(t: Test, world: World, surface: Surface) {
  const { others, missing } = world;
  const secrets = await world.secrets();
  // Every right that a limited caller can have, and the fewest.
  const callers = world.limited.filter(({ column }) => column !== 'sender*');

  async function requestsAt(aim: Aim, caller: Caller) {
    const requests = surface.probes(aim);
    for (const [row, cells] of surface.table) {
      const isAllowed = !surface.isRefusal(cells[caller.column]);
      if (isAllowed && !row.includes(', ')) requests.push(await surface.cases[row](aim, caller));
    }
    requests.push(...(await surface.crossings(aim, caller)));
    return requests.filter((request) => namedIn(request, aim).length > 0);
  }

  for (const caller of callers) {
    const [atOthers, atMissing] = [
      await requestsAt(others, caller),
      await requestsAt(missing, caller),
    ];
    await world.make.unpause();
    await world.settled();
    const changes = await watchState(world.stack);
    for (const [place, request] of atOthers.entries()) {
      const ask = async (request: unknown, aim: Aim) => {
        const { outcome, text } = await surface.perform(caller, request);
        return { outcome, text: comparable(text, request, aim) };
      };
      const [real, none] = [await ask(request, others), await ask(atMissing[place], missing)];
      t.strictSame(
        { ...real, leaks: leaksIn(real.text, secrets) },
        { ...none, leaks: [] },
        `${caller.column}: ${comparable(JSON.stringify(request), request, others).slice(0, 120)}`,
      );
    }
    t.ok(atOthers.length > 0, 'there was something to aim');
    t.strictSame(await changes(), [], `${caller.column} changed nothing`);
  }
}

/** Reads everything before and after the others have been busy. */
export async function checkOthersDoNotCount(t: Test, world: World, surfaces: Surface[]) {
  const { own, others, make } = world;
  const [whole, limited] = ['admin', 'admin*'].map((name) =>
    world.callers.find(({ column }) => column === name)!,
  );
  const reads: [Surface, unknown][] = [];
  for (const surface of surfaces) {
    const requests = [own, { ...own, batch: world.sharedBatch }].flatMap(surface.probes);
    for (const [row, cells] of surface.table) {
      if (!surface.isRead(row) || surface.isRefusal(cells[limited.column])) continue;
      requests.push(await surface.cases[row](own, limited));
    }
    const distinct = new Map(requests.map((request) => [JSON.stringify(request), request]));
    for (const request of distinct.values()) reads.push([surface, request]);
  }

  async function readAll(caller: Caller) {
    const texts: string[] = [];
    for (const [surface, request] of reads) {
      texts.push(comparable((await surface.perform(caller, request)).text));
    }
    return texts;
  }

  await make.unpause();
  await world.settled();
  const before = await readAll(limited);
  await world.busyOthers();
  await world.othersCollectSharedBatch();
  await world.settled();
  const after = await readAll(limited);

  const secrets = await world.secrets();
  for (const [place, [, request]] of reads.entries()) {
    t.strictSame(
      { text: after[place], leaks: leaksIn(after[place], secrets) },
      { text: before[place], leaks: [] },
      JSON.stringify(request).slice(0, 120),
    );
  }
  const seenByAdmin = (await readAll(whole)).join();
  for (const secret of [MARKER, ...KINDS.map((kind) => others[kind])]) {
    t.ok(
      secrets.some((each) => secret.includes(each)) && seenByAdmin.includes(secret),
      `the same reads show an unlimited admin ${secret}`,
    );
  }
}
