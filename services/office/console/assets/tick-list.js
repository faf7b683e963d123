// Gives a long list of checkboxes a search, a count, and buttons that tick all that is found.
const fold = (text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<!и)\p{M}|\p{P}/gu, '');

function enhance(list) {
  const search = list.querySelector('input[type=search]');
  const count = list.querySelector('output');
  const rows = [...list.querySelectorAll('.choice')].map((label) => ({
    label,
    box: label.control,
    text: fold(label.textContent),
  }));

  function refresh() {
    count.value = rows.filter(({ box }) => box.checked).length;
  }

  search.addEventListener('input', () => {
    const words = fold(search.value).split(/\s+/);
    for (const { label, text } of rows) label.hidden = !words.every((word) => text.includes(word));
  });
  // Enter would send the form.
  search.addEventListener('keydown', (event) => event.key === 'Enter' && event.preventDefault());
  for (const button of list.querySelectorAll('[data-tick]')) {
    button.addEventListener('click', () => {
      for (const { label, box } of rows) {
        if (!label.hidden) box.checked = button.dataset.tick === 'on';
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
