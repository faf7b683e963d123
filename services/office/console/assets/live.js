// Keeps each `[data-live]` part of the page current, without moving the reader's focus or place.
const EVERY_MS = 5_000;
const DEADLINE_MS = 15_000;

const toggle = document.querySelector('[data-live-switch]');
const behind = document.querySelector('[data-live-behind]');

/** A row is known by its first link, and a link by its row and its address. */
const rowKey = (element) => element.closest('tr')?.querySelector('a')?.href;
const linkKey = (link) => `${rowKey(link)} ${link.href}`;
const rows = () => [...document.querySelectorAll('[data-live] tbody tr')];

function replace(part, fresh) {
  if (part.isEqualNode(fresh)) return;
  const focused = part.contains(document.activeElement) && linkKey(document.activeElement);
  part.replaceChildren(...fresh.childNodes);
  if (!focused) return;
  const same = [...part.querySelectorAll('a')].find((link) => linkKey(link) === focused);
  (same ?? part).focus({ preventScroll: true });
}

function show(page) {
  const inView = rows()
    .map((row) => ({ key: rowKey(row), top: row.getBoundingClientRect().top }))
    .filter(({ top }) => top >= 0);
  const isAmongRows = document.querySelector('[data-live] tbody')?.getBoundingClientRect().top < 0;
  for (const part of document.querySelectorAll('[data-live]')) {
    replace(part, page.getElementById(part.id));
  }
  if (!isAmongRows) return;
  const now = new Map(rows().map((row) => [rowKey(row), row]));
  const kept = inView.find(({ key }) => now.has(key));
  if (kept) window.scrollBy(0, now.get(kept.key).getBoundingClientRect().top - kept.top);
}

async function update() {
  try {
    if (!toggle.checked || document.hidden) return;
    const answer = await fetch(location.href, {
      headers: { 'x-requested-with': 'live' },
      signal: AbortSignal.timeout(DEADLINE_MS),
    });
    if (!answer.ok) throw new Error(`The board answered ${answer.status}`);
    const page = new DOMParser().parseFromString(await answer.text(), 'text/html');
    // Text that is being selected for copying would vanish under the pointer.
    if (document.getSelection().type !== 'Range') show(page);
    behind.hidden = true;
  } catch {
    behind.hidden = false;
  } finally {
    setTimeout(update, EVERY_MS);
  }
}

toggle.closest('label').hidden = false;
setTimeout(update, EVERY_MS);
