const RELOAD_AFTER_MS = 1_500;

const counter = document.querySelector('[role=timer]');
const end = performance.now() + 1000 * Number(counter.textContent);
const ticking = setInterval(() => {
  const leftMs = end - performance.now();
  counter.textContent = Math.max(0, Math.ceil(leftMs / 1000));
  if (leftMs > -RELOAD_AFTER_MS) return;
  clearInterval(ticking);
  location.reload();
}, 250);
// A reload would cut off an undo that is on its way.
document.addEventListener('submit', () => clearInterval(ticking));
