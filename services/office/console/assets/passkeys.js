// Before a form with `data-passkey` is posted, has the device add a passkey or sign with one.
const PARSERS = { create: 'parseCreationOptionsFromJSON', get: 'parseRequestOptionsFromJSON' };

async function askDevice(form, { ceremony, optionsAt }) {
  const parse = window.PublicKeyCredential?.[PARSERS[ceremony]];
  if (!parse) throw Object.assign(new Error(), { name: 'unsupported' });
  const options = await fetch(optionsAt, {
    method: 'POST',
    headers: { 'x-requested-with': 'fetch', 'x-form-token': form.elements.token?.value ?? '' },
  });
  if (!options.ok) throw new Error(`The server answered ${options.status}`);
  return navigator.credentials[ceremony]({ publicKey: parse(await options.json()) });
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

for (const form of document.querySelectorAll('[data-passkey]')) {
  const terms = JSON.parse(form.dataset.passkey);
  const failure = make('p', { className: 'notice bad', role: 'alert' });
  const answer = make('input', { type: 'hidden', name: 'answer' });
  form.append(answer);

  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    failure.remove();
    try {
      answer.value = JSON.stringify(await askDevice(form, terms));
      form.submit();
    } catch ({ name }) {
      failure.textContent = terms.says[name] ?? terms.says.other;
      form.prepend(failure);
    }
  });
}
