// Gives a long list of checkboxes a search, a count, and buttons that tick all that is found.
import { hasWordsOf } from './search-words.js';

function enhance(list) {
  const search = list.querySelector('input[type=search]');
  const count = list.querySelector('output');
  const labels = [...list.querySelectorAll('.choice')];

  function refresh() {
    count.value = labels.filter(({ control }) => control.checked).length;
  }

  search.addEventListener('input', () => {
    const isFound = hasWordsOf(search.value);
    for (const label of labels) label.hidden = !isFound(label.textContent);
  });
  // Enter would send the form.
  search.addEventListener('keydown', (event) => event.key === 'Enter' && event.preventDefault());
  for (const button of list.querySelectorAll('[data-tick]')) {
    button.addEventListener('click', () => {
      for (const { hidden, control } of labels) {
        if (!hidden) control.checked = button.dataset.tick === 'on';
      }
      refresh();
    });
  }
  list.addEventListener('change', refresh);
  window.addEventListener('pageshow', refresh);
  list.querySelector('.tools').hidden = false;
  refresh();
}

document.querySelectorAll('[data-tick-list]').forEach(enhance);
