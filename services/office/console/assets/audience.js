// Ticking an account means "only these", and choosing all unticks them. A button that sends files
// names the chosen accounts, since it is the last thing that is read.
function enhance(fieldset) {
  const words = JSON.parse(fieldset.dataset.audience);
  const [all, chosen] = fieldset.querySelectorAll('[name=audience]');
  const boxes = [...fieldset.querySelectorAll('[name=accounts]')];
  const echo = fieldset.form.querySelector('[data-audience-echo]');

  function refresh() {
    const names = boxes
      .filter((box) => box.checked)
      .map((box) => box.closest('label').querySelector('b').textContent);
    chosen.setCustomValidity(chosen.checked && names.length === 0 ? words.unclear : '');
    if (echo) echo.textContent = names.length > 0 ? ` (${words.only} ${names.join(', ')})` : '';
  }

  fieldset.addEventListener('change', ({ target }) => {
    if (target === all) for (const box of boxes) box.checked = false;
    else chosen.checked = true;
    refresh();
  });
  window.addEventListener('pageshow', refresh);
  refresh();
}

document.querySelectorAll('[data-audience]').forEach(enhance);
