// The files of one press are one sending. It stays open, and the client is not told, until each of
// them has gone or been given up. If this page dies first, the office tells the client in time.

async function post(url, fields) {
  try {
    const answer = await fetch(url, {
      method: 'POST',
      headers: { 'X-Requested-With': 'console', 'X-Form-Token': fields.token },
      body: new URLSearchParams(fields),
      // So that it also goes from a page that is being left.
      keepalive: true,
      signal: AbortSignal.timeout(30_000),
    });
    return await answer.json();
  } catch {
    return {};
  }
}

export function createPresses(form) {
  const { title, note, token } = form.elements;
  const open = new Set();
  /** The last press, if some of its files failed or none went. Sent again under the same words, they join it. */
  let unfinished;

  return {
    /** Gives `{ id }`, `{}` for one file without words, or `{ failure }` with a message if there is one. */
    async begin(fileCount) {
      const words = { title: title.value.trim(), note: note.value.trim() };
      const text = JSON.stringify(words);
      const sending = unfinished?.text === text ? unfinished.id : '';
      if (fileCount === 1 && !words.title && !words.note && !sending) return {};
      const url = new URL('sendings', form.action);
      const { id, message } = await post(url, { ...words, sending, token: token.value });
      if (!id) return { failure: { message } };
      const press = { id, text };
      open.add(press);
      return press;
    },
    /** Closes those for which no file waits. False if the office did not hear of one. */
    async finish({ isWaiting = () => false, isUnfinished = () => false } = {}) {
      const closings = [...open]
        .filter((press) => !isWaiting(press))
        .map(async (press) => {
          open.delete(press);
          unfinished = isUnfinished(press) ? press : undefined;
          const isTyped =
            press.text === JSON.stringify({ title: title.value.trim(), note: note.value.trim() });
          // Or the next files would go under these words unnoticed.
          if (!unfinished && isTyped) title.value = note.value = '';
          const url = new URL(`../../sendings/${press.id}/close`, form.action);
          return 'id' in (await post(url, { token: token.value }));
        });
      return (await Promise.all(closings)).every(Boolean);
    },
  };
}
