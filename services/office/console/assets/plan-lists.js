// Keeps a plan of thousands of files short: a search, and long lists a page at a time.
import { element, fill } from './elements.js';
import { planArea, quietButton, words } from './folder-page.js';
import { hasWordsOf } from './search-words.js';

const PAGE_ROWS = 50;
const MAX_SYSTEM_PATHS = 500;
/** When a search finds no more groups than this, they are opened. */
const FEW_GROUPS = 10;

const keyOf = (details) => details.id || details.dataset.key;
const listKey = (list) => keyOf(list.closest('details, section'));
const searchBox = () => planArea.querySelector('[name=find]');

/** These outlive one plan, so that a change does not lose the reader's place. */
const opened = new Map();
const lengths = new Map();
let sought = '';
let unfound = new Set();

function cut(list) {
  const length = lengths.get(listKey(list)) ?? PAGE_ROWS;
  let found = 0;
  for (const row of list.children) row.hidden = unfound.has(row) || ++found > length;
  if (list.nextElementSibling?.matches('.more')) list.nextElementSibling.remove();
  if (found <= length) return;
  const more = quietButton(fill(words.more, { count: found - length }), () => {
    lengths.set(listKey(list), length * 4);
    cut(list);
  });
  more.classList.add('more');
  list.after(more);
}

function search() {
  const isFound = hasWordsOf(sought);
  const groups = sought.trim() ? [...planArea.querySelectorAll('.group')] : [];
  unfound = new Set();
  for (const group of groups) {
    const title = group.querySelector('b').textContent;
    const rows = [...group.querySelectorAll('li')];
    const others = rows.filter(
      (row) => !isFound(`${title} ${row.firstChild.firstChild.textContent}`),
    );
    for (const row of others) unfound.add(row);
    if (others.length === rows.length) unfound.add(group);
  }
  planArea.querySelectorAll('[data-long]').forEach(cut);
  const found = groups.filter((group) => !unfound.has(group));
  if (found.length > FEW_GROUPS) return;
  for (const group of found) group.open = group.closest('.card').open = true;
}

export function showLists(systemPaths) {
  const paths = systemPaths.slice(0, MAX_SYSTEM_PATHS).map((path) => element('li', {}, path));
  planArea.querySelector('#system-files')?.append(...paths);
  for (const details of planArea.querySelectorAll('details')) {
    if (opened.has(keyOf(details))) details.open = opened.get(keyOf(details));
  }
  if (searchBox()) searchBox().value = sought;
  search();
}

export function forgetPlace() {
  opened.clear();
  lengths.clear();
  sought = '';
}

planArea.addEventListener('click', ({ target }) => {
  const details = target.closest('summary')?.parentElement;
  if (details) opened.set(keyOf(details), !details.open);
});
planArea.addEventListener('input', ({ target }) => {
  if (target !== searchBox()) return;
  sought = target.value;
  search();
});
