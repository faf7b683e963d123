// Posts the form without leaving the page, so that the previewed file is the one imported.
const form = document.getElementById('import');
const result = document.getElementById('result');
const chooser = form.elements.file;
let latest = 0;

const messageOf = (id) => [document.getElementById(id).content.cloneNode(true)];

async function answerTo(action) {
  const body = new FormData(form);
  const [file] = chooser.files;
  try {
    body.set('file', new Blob([await file.arrayBuffer()]), file.name);
  } catch {
    // A browser will not read a file that has changed since it was chosen. Unless the field is
    // emptied, choosing the same file again counts as no change.
    chooser.value = '';
    return messageOf('file-changed');
  }
  try {
    const signal = AbortSignal.timeout(120_000);
    const answer = await fetch(action, { method: 'POST', body, signal });
    const page = new DOMParser().parseFromString(await answer.text(), 'text/html');
    return (page.getElementById('result') ?? page.querySelector('main') ?? page.body).childNodes;
  } catch {
    return messageOf('no-answer');
  }
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const action = event.submitter?.getAttribute('formaction') ?? form.action;
  const turn = ++latest;
  result.replaceChildren(document.createElement('progress'));
  const nodes = await answerTo(action);
  if (turn === latest) result.replaceChildren(...nodes);
});

form.addEventListener('change', () => {
  latest += 1;
  result.replaceChildren();
  if (form.checkValidity()) form.requestSubmit();
});
