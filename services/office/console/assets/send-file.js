const STALL_MS = 330_000;

/**
 * Posts one file to a page that takes files; `fields` arrive as its form. It never rejects:
 * the result is `{ ok, status, answer }`, with a refusal's words in `answer.message`, and
 * `answer` null if the server said nothing readable.
 */
export function sendFile({ action, token, file, name = file.name, fields = {}, onProgress }) {
  const url = new URL(action, location.href);
  for (const [key, value] of Object.entries({ ...fields, name })) url.searchParams.set(key, value);
  return new Promise((resolve) => {
    // Unlike fetch, this reports an upload's progress.
    const request = new XMLHttpRequest();
    let stall;
    const watch = () => {
      clearTimeout(stall);
      stall = setTimeout(() => request.abort(), STALL_MS);
    };
    request.open('POST', url);
    request.responseType = 'json';
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    request.setRequestHeader('X-Requested-With', 'console');
    request.setRequestHeader('X-Form-Token', token);
    request.upload.addEventListener('progress', ({ loaded, total }) => {
      watch();
      onProgress?.(loaded / total);
    });
    request.addEventListener('loadend', () => {
      clearTimeout(stall);
      const { status, response } = request;
      resolve({ ok: status >= 200 && status < 300, status, answer: response });
    });
    watch();
    request.send(file);
  });
}
