// The console and the web inbox both give this to browsers. It imports nothing.

/** Each request renews the session, so a long upload does not outlive it. */
const REQUEST_BYTES = 32 * 1024 * 1024;
/** About ten minutes in all. The count starts again whenever a byte gets through. */
const RETRY_DELAYS_MS = [0, 1_000, 3_000, 5_000, ...Array(60).fill(10_000)];
/** A dead connection may never fail by itself. */
const STALL_MS = 60_000;

const isPassing = (status) =>
  [0, 409, 423, 429].includes(status) || (status >= 500 && status !== 507);

function parsed(text) {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return null;
  }
}

/**
 * Sends a file by tus, and goes on after a cut, or after the page is loaded anew and the same file is
 * chosen for the same `scope`. It never rejects. It gives the upload's `id`, or else a `status` and
 * the refusal's JSON as `answer`. Call `forget` once the upload has served.
 */
export async function uploadResumably(tus, file, { endpoint, token, scope, metadata, onProgress }) {
  // Only a hash is kept in the browser, which may be a shared one.
  const facts = new TextEncoder().encode(
    JSON.stringify([endpoint, scope, file.name, file.size, file.lastModified]),
  );
  const fingerprint = new Uint8Array(await crypto.subtle.digest('SHA-256', facts)).join('-');
  // Storage may be switched off.
  const stored = (use) =>
    Promise.resolve()
      .then(() => use(localStorage))
      .catch(() => null);
  const uploadUrl = await stored((storage) => storage.getItem(fingerprint));

  let stall;
  const outcome = await new Promise((resolve) => {
    const watch = () => {
      clearTimeout(stall);
      stall = setTimeout(() => upload.abort().then(() => upload.start()), STALL_MS);
    };
    const upload = new tus.Upload(file, {
      endpoint,
      uploadUrl,
      metadata,
      headers: { 'X-Requested-With': 'script', 'X-Form-Token': token },
      chunkSize: REQUEST_BYTES,
      retryDelays: RETRY_DELAYS_MS,
      storeFingerprintForResuming: false,
      onShouldRetry: ({ originalResponse }) => isPassing(originalResponse?.getStatus() ?? 0),
      onBeforeRequest: watch,
      // The library takes any refusal of a HEAD for a lost upload, and would start from the first byte.
      onAfterResponse(request, response) {
        if (request.getMethod() === 'HEAD' && isPassing(response.getStatus()))
          throw new Error('The server cannot say yet.');
      },
      onUploadUrlAvailable: () =>
        void stored((storage) => storage.setItem(fingerprint, upload.url)),
      onProgress(sentBytes) {
        watch();
        onProgress?.(sentBytes / file.size);
      },
      onSuccess: () => resolve({ id: upload.url?.split('/').at(-1) }),
      onError(error) {
        const response = 'originalResponse' in error ? error.originalResponse : null;
        resolve({ status: response?.getStatus() ?? 0, answer: parsed(response?.getBody()) });
      },
    });
    upload.start();
  });
  clearTimeout(stall);
  return { ...outcome, forget: () => stored((storage) => storage.removeItem(fingerprint)) };
}
