export interface Answer {
  status: number;
  /** Parsed if it is JSON, and otherwise text. */
  body: any;
  headers: Headers;
}

const DEADLINE_MS = 120_000;

export async function call(url: string, init: RequestInit = {}): Promise<Answer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(DEADLINE_MS), ...init });
  const { status, headers } = response;
  const text = await response.text();
  const isJson = text !== '' && headers.get('content-type')?.includes('json');
  return { status, body: isJson ? JSON.parse(text) : text, headers };
}

export function postJson(url: string, json: unknown, headers = {}): Promise<Answer> {
  return call(url, {
    method: 'POST',
    headers: { ...headers, ...(json !== undefined && { 'content-type': 'application/json' }) },
    body: JSON.stringify(json),
  });
}

/** The office API through nginx. Paths are those below `/api/v1`. */
export function createApi(publicUrl: string, apiKey: string) {
  const root = `${publicUrl}/api/v1`;
  const headers = { authorization: `Bearer ${apiKey}` };
  return {
    get: (path: string) => call(root + path, { headers }),
    post: (path: string, json?: unknown) => postJson(root + path, json, headers),
    delete: (path: string) => call(root + path, { method: 'DELETE', headers }),
    upload(clientCode: string, name: string, bytes: RequestInit['body'], query = {}) {
      const path = `/clients/${encodeURIComponent(clientCode)}/documents`;
      return call(`${root}${path}?${new URLSearchParams({ name, ...query })}`, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/octet-stream' },
        body: bytes,
        duplex: 'half',
      });
    },
  };
}
