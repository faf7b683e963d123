// Posts the form without leaving the page, so that the previewed file is the one imported.
const form = document.getElementById('import');
const result = document.getElementById('result');
let latest = 0;

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const action = event.submitter?.getAttribute('formaction') ?? form.action;
  const turn = ++latest;
  result.replaceChildren(document.createElement('progress'));
  try {
    const signal = AbortSignal.timeout(120_000);
    const answer = await fetch(action, { method: 'POST', body: new FormData(form), signal });
    const page = new DOMParser().parseFromString(await answer.text(), 'text/html');
    const shown = page.getElementById('result') ?? page.querySelector('main') ?? page.body;
    if (turn === latest) result.replaceChildren(...shown.childNodes);
  } catch {
    // The browser's own page then says what is wrong. This way leads to the preview only.
    form.submit();
  }
});

form.addEventListener('change', () => {
  latest += 1;
  result.replaceChildren();
  if (form.checkValidity()) form.requestSubmit();
});
