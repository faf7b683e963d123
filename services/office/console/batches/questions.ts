import { may } from '../../../domain/access/principal.ts';
import { folderKey } from '../../../domain/matching/folders.ts';
import { isPeriod } from '../../../domain/matching/words.ts';
import { displayName } from '../../../domain/plain-name.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { PlanAnswer } from '../../operations/batch-plans.ts';
import type { Visit } from '../page.ts';
import { badge, choice, notice } from '../parts.ts';
import { clientLabel } from './client-label.ts';
import { PLAN_WORDING } from './plan-wording.ts';
import { patternField } from './rules-view.ts';

type Suggestions = PlanAnswer['suggestions'];
type Folder = Suggestions['folders'][number];

/** A confirmed name holds for every folder that has it, so those folders are one question. */
function folderRow({ language }: Visit, alike: Folder[]): Html {
  const words = PLAN_WORDING[language];
  const { name, clients, path } = alike[0]!;
  const isLikely = alike.every(({ likely }) => likely);
  const paths = alike.map((each) => each.path);
  const files = alike.reduce((sum, each) => sum + each.files, 0);
  const isNameable = displayName.safeParse(name).success;
  const options = clients.map((client, place) => {
    const twin = isLikely && place > 0 && html` ${badge('warn', words.twin)}`;
    const label = [clientLabel(client.name, client.code), twin];
    return choice('checkbox', 'client', client.code, label, isLikely && place === 0);
  });
  const title = path ? paths.map((each) => each.slice(0, -1)).join(', ') : name;
  return html`<li data-question="${JSON.stringify({ name: isNameable ? name : null, paths, isPeriod: isPeriod(name) })}" role="group" aria-label="${title}">
<div><b>${title}</b><small>${!path && `${words.chosenFolder}, `}${words.files(files)}</small></div>
<div>${options}<div class="otherwise"><button type="button" class="quiet" data-other>${words.other}</button>
${isNameable && choice('checkbox', 'nobody', '', words.nobodys)}${choice('checkbox', 'out', '', words.leaveOut)}</div></div></li>`;
}

function foldersCard(visit: Visit, folders: Folder[]): Content {
  if (folders.length === 0) return null;
  const words = PLAN_WORDING[visit.language];
  const { likely = [], unsure = [] } = Object.groupBy(
    Map.groupBy(folders, ({ name }) => folderKey(name)).values(),
    (alike) => (alike.every((each) => each.likely) ? 'likely' : 'unsure'),
  );
  const rows = (list: Folder[][]): Html[] => list.map((alike) => folderRow(visit, alike));
  const clients = new Set(likely.map(([first]) => first!.clients[0]!.code)).size;
  const withTwinsFirst = likely.toSorted(
    ([a], [b]) => Number(b!.clients.length > 1) - Number(a!.clients.length > 1),
  );
  // The likely ones are not cut into pages: a press must confirm nothing that is hidden.
  return html`<section id="folders" class="card">
${unsure.length > 0 && html`<h2>${words.unsure(unsure.length)}<small>${words.unsureHint}</small></h2><ul class="questions" role="none" data-long>${rows(unsure)}</ul>`}
${likely.length > 0 && html`<h2>${words.likely(likely.flat().length, clients)}<small>${words.likelyHint}</small></h2><ul class="questions likely" role="none">${rows(withTwinsFirst)}</ul>`}
<div class="confirm"><button type="button"></button>${folders[0]!.path !== '' && choice('checkbox', 'remember', 'true', words.remember, true)}</div></section>`;
}

function patternCard(visit: Visit, suggestion: Suggestions['patterns'][number]): Html {
  const words = PLAN_WORDING[visit.language];
  const { pattern, files, clients, examples, likely } = suggestion;
  const rows = examples.map(
    ({ path, client, clientName }) =>
      html`<li><span>${path}</span><span>→ ${clientLabel(clientName, client)}</span></li>`,
  );
  const use = may(visit.staff, 'set-rules') ? words.useSaved : words.useOnce;
  return html`<section class="card"><h2>${words.fit(files)} <code>${pattern}</code><small>${words.fitClients(clients)}</small></h2>
<ul class="lines pairs">${rows}</ul>${!likely && notice('warn', words.doubtful)}
<button type="button"${!likely && html` class="secondary"`} data-pattern="${pattern}">${use}</button></section>`;
}

/** The held files, as a few questions. `questions.js` takes the answers. */
export function questions(visit: Visit, { folders, patterns }: Suggestions): Html {
  return html`${foldersCard(visit, folders)}${patterns.map((each) => patternCard(visit, each))}`;
}

export function ownPatternForm(visit: Visit): Html {
  const words = PLAN_WORDING[visit.language];
  return html`<details class="card" id="own-pattern"><summary>${words.ownPattern}</summary>
<form>${patternField(visit)}<p class="failed" role="alert" hidden></p><button class="secondary">${words.tryPattern}</button></form></details>`;
}
