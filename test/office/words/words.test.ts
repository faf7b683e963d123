import t from 'tap';
import { followUp } from '../board/follow-up.ts';
import { serveOffice } from '../served-office.ts';
import { boardOrder } from './board-order.ts';
import { keptPages } from './kept-pages.ts';
import { pauseSteps } from './pause-steps.ts';
import { everyStateOnEverySurface } from './surfaces.ts';

const office = await serveOffice(t);

await t.test('every state of a document reads true wherever staff meet it', (t) =>
  everyStateOnEverySurface(t, office),
);
await t.test("a batch's rows go by client code and name, however they are paged", (t) =>
  boardOrder(t, office),
);
await t.test('staff follow up on those who are behind', (t) => followUp(t, office));
await t.test('the pause lists the steps that remain, by name', (t) => pauseSteps(t, office));
await t.test('a refusal keeps the page and what was typed', (t) => keptPages(t, office));
