// What the scripts of the page "Send a folder" share: its form, its words and its line to the server.
import { element, fill } from './elements.js';
import { sendFile } from './send-file.js';

const DEADLINE_MS = 30_000;

export const form = document.getElementById('folder');
export const planArea = document.getElementById('plan');
export const status = document.getElementById('status');
export const { words, most, maySave, forClient } = JSON.parse(form.dataset.page);

export const quietButton = (textContent, onclick) =>
  element('button', { type: 'button', className: 'quiet', textContent, onclick });

export const choiceOf = (properties, text) =>
  element(
    'label',
    { className: 'choice' },
    element('input', properties),
    element('span', {}, text),
  );

export const postFile = (path, file, fields) =>
  sendFile({
    action: form.action + path,
    token: form.elements.token.value,
    file,
    name: 'file',
    fields,
  });

export const postJson = (path, value, fields) =>
  postFile(path, new Blob([JSON.stringify(value)]), fields);

/** The answer has `markup`, or else a refusal's `message`. */
export async function getPart(path) {
  try {
    const headers = { 'x-requested-with': 'console' };
    const signal = AbortSignal.timeout(DEADLINE_MS);
    return await (await fetch(form.action + path, { headers, signal })).json();
  } catch {
    return { message: words.broken };
  }
}

/** Without `all`, the bar only shows that work goes on. */
export function showProgress(text, all) {
  const label = element('span', {}, fill(text, { done: 0, all }));
  const bar = element('progress', all ? { max: all, value: 0 } : {});
  status.replaceChildren(element('label', { className: 'field working' }, label, bar));
  return (done) => {
    label.textContent = fill(text, { done, all });
    bar.value = done;
  };
}

export function fail(text, ...more) {
  status.replaceChildren(
    element('div', { className: 'notice bad', role: 'alert' }, text ?? words.broken, ...more),
  );
  status.scrollIntoView({ block: 'nearest' });
}
