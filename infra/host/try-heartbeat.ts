import type { Host } from './host.ts';

const DEADLINE_MS = 15_000;

const CAUSES: [codes: RegExp, cause: string][] = [
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'its name is not found in DNS. Check the spelling'],
  [/^ECONNREFUSED$/, 'it refuses the connection. Check the port'],
  [/CERT|VERIFY/, "its TLS certificate is not trusted. Check the certificate's name and dates"],
  [/^ERR_SSL/, 'it does not speak HTTPS on that port'],
  [/TIMEOUT|TIMEDOUT|UNREACH/i, 'it does not answer. Check that this server can reach it'],
];

function causeOf(error: Error): string {
  const code = (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.name;
  const cause = CAUSES.find(([codes]) => codes.test(code))?.[1] ?? 'the connection failed';
  return `${cause} (${code})`;
}

function meaningOf(status: number): string {
  if (status === 405) return 'It must accept a POST';
  if (status >= 500 || status === 429) return 'The monitor is failing or busy: try again';
  return 'Copy the whole address again from the monitor';
}

/**
 * Sends one heartbeat as Alertmanager will, and says what went wrong, if anything. The address is a
 * secret beyond its host, so only the host is quoted.
 */
export async function tryHeartbeat({ fetch }: Host, address: string): Promise<string | undefined> {
  const url = new URL(address);
  const headers = new Headers({ 'content-type': 'application/json' });
  try {
    // Alertmanager takes a login in the address. `fetch` takes it only as a header.
    if (url.username || url.password) {
      const login = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`));
      headers.set('authorization', `Basic ${login.toString('base64')}`);
      url.username = url.password = '';
    }
    const signal = AbortSignal.timeout(DEADLINE_MS);
    const answer = await fetch(url, { method: 'POST', headers, body: '{}', signal });
    await answer.body?.cancel();
    if (answer.ok) return undefined;
    return `${url.host} answered the heartbeat with ${answer.status}. ${meaningOf(answer.status)}`;
  } catch (error) {
    return `The heartbeat did not reach ${url.host}: ${causeOf(error as Error)}`;
  }
}
