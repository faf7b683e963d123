import type { JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';
import { reasonIn } from '../tools/yt-dlp-failures.ts';

const DEADLINE_MS = 30_000;

/** The first `maxBytes` or so of what lies at a URL. Every redirect goes through the guard too. */
export async function guardedGet(
  url: string,
  maxBytes: number,
  { ytDlp, signal }: JobContext,
): Promise<Buffer> {
  // Loaded late, to keep a resting worker small.
  const { fetch, ProxyAgent } = await import('undici');
  const dispatcher = new ProxyAgent({ uri: ytDlp.proxyUrl, proxyTunnel: true });
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  try {
    const { ok, status, body } = await fetch(url, {
      dispatcher,
      headers: { 'accept-language': 'en' },
      signal: AbortSignal.any([signal, deadline]),
    });
    if (!ok) throw new JobFailure(reasonIn(`HTTP Error ${status}`), `HTTP ${status}`);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes >= maxBytes) break;
    }
    return Buffer.concat(chunks);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof JobFailure) throw error;
    const detail = deadline.aborted ? 'No answer in time.' : String((error as Error).cause);
    throw new JobFailure('source-failed', detail);
  } finally {
    await dispatcher.destroy();
  }
}
