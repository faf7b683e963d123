// Makes the form's upload resumable, with progress. `tus` and `uploadResumably` stand before this.
/* global uploadResumably */
const form = document.querySelector('form[data-words]');
const words = JSON.parse(form.dataset.words);
const button = form.querySelector('button');
const list = form.querySelector('ul');
const sent = new WeakSet();

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

async function send(file, fields) {
  const bar = element('progress', { value: 0, ariaLabel: file.name });
  const row = element('li', { textContent: file.name });
  row.append(bar);
  list.append(row);
  const { id, answer, forget } = await uploadResumably(window.tus, file, {
    endpoint: '/my/uploads',
    token: fields.token,
    scope: `${fields.client} ${fields.item}`,
    metadata: {
      filename: file.name,
      client: fields.client ?? '',
      item: fields.item ?? '',
      note: fields.note,
    },
    onProgress: (share) => (bar.value = share),
  });
  if (id) {
    sent.add(file);
    await forget();
  }
  const textContent = id ? words.arrived : (answer?.message ?? words.broken);
  bar.replaceWith(
    element('small', { textContent, className: id ? 'done' : 'failed', role: id ? null : 'alert' }),
  );
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  const files = [...form.elements.files.files];
  button.disabled = true;
  list.replaceChildren();
  for (const file of files) if (!sent.has(file)) await send(file, fields);
  button.disabled = false;
  if (files.every((file) => sent.has(file))) location.assign(`/my/send?sent=${files.length}`);
});

window.addEventListener('beforeunload', (event) => button.disabled && event.preventDefault());
