import { element } from './elements.js';

function button(className, textContent, fileName, onPress) {
  const ariaLabel = `${textContent}: ${fileName}`;
  const made = element('button', { type: 'button', className, textContent, ariaLabel });
  made.addEventListener('click', onPress);
  return made;
}

/** One file's line in the list of an upload form. */
export function addRow(list, file, words, onRemove) {
  const row = element('li');
  const state = element('span', { className: 'soft', textContent: words.waiting });
  const remove = button('quiet', words.remove, file.name, () => {
    row.remove();
    onRemove();
  });
  const name = element('span', { textContent: file.name });
  row.append(name, state, remove);
  list.append(row);

  function mark(className, textContent, ...more) {
    Object.assign(state, { className, textContent });
    row.replaceChildren(name, state, ...more);
  }

  function note(textContent, href) {
    const made = element('small', { className: 'note', textContent });
    if (href) made.append(' ', element('a', { href, textContent: words.open, target: '_blank' }));
    return made;
  }

  return {
    /** Returns the function that moves the bar. */
    showProgress() {
      const bar = element('progress', { value: 0, ariaLabel: file.name });
      mark('', '');
      state.append(bar);
      return (share) => (bar.value = share);
    },
    /** `onAnswer` gets the value of the form's field, for an outcome that is a question. */
    show({ state: outcome, message, id, href }, onAnswer) {
      if (outcome === 'failed') return mark('failed', message, ...(href ? [note('', href)] : []));
      const notes = message ? [note(message, href)] : [];
      if (outcome === 'sent') return mark('badge good', words.sent, ...notes);
      if (outcome === 'repeated') return mark('badge plain', words.sentBefore, ...notes);
      if (outcome === 'skipped') return mark('badge plain', words.skipped, ...notes);
      if (outcome === 'follows') return mark('soft', words.waiting, ...notes);
      const answers = element('div', { className: 'actions note' });
      for (const [key, text] of Object.entries(words.answers)) {
        const value = key === 'replace' ? `replace:${id}` : key;
        const press = () => {
          mark('soft', words.waiting);
          onAnswer(value);
        };
        answers.append(button('secondary', text, file.name, press));
      }
      mark('badge warn', words.waiting, ...notes, answers);
    },
  };
}
