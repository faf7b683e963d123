import { uploadResumably } from './browser-upload.js';

const STALL_MS = 330_000;
/** A smaller file costs less to send again than the requests that would let it resume. */
const RESUMABLE_FROM_BYTES = 8 * 1024 * 1024;

/**
 * Posts one file to a page that takes files; `fields` arrive as its form. It never rejects:
 * the result is `{ ok, status, answer }`, with a refusal's words in `answer.message`, and
 * `answer` null if the server said nothing readable.
 */
export async function sendFile(sending) {
  const { action, token, file, fields = {}, onProgress } = sending;
  if (!file.name || file.size < RESUMABLE_FROM_BYTES) return post(sending);
  if (!(await import('./tus.js').catch(() => null))) return { ok: false, status: 0, answer: null };
  const [, client] = /\/clients\/([^/]+)\//.exec(action) ?? [];
  const { id, forget, ...refusal } = await uploadResumably(window.tus, file, {
    endpoint: '/console/uploads',
    token,
    scope: client ?? '',
    metadata: {
      hold: 'true',
      ...(client && { client: decodeURIComponent(client) }),
      ...(fields.sending && { sending: fields.sending }),
    },
    onProgress,
  });
  if (!id) return { ok: false, ...refusal };
  const result = await post({
    ...sending,
    name: sending.name ?? file.name,
    file: null,
    uploadId: id,
  });
  if (result.ok) await forget();
  return result;
}

function post({ action, token, file, name = file.name, fields = {}, onProgress, uploadId }) {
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
    if (uploadId) request.setRequestHeader('Talon-Upload', uploadId);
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
    request.send(file ?? '');
  });
}
