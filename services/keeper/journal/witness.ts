import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { checkpointText, type Checkpoint } from '../../domain/proofs/checkpoint.ts';
import { askInside } from '../../platform/http/ask-inside.ts';
import { trustedCas } from '../../platform/http/served-certificate.ts';
import type { JournalSettings } from './settings.ts';

const DEADLINE_MS = 20_000;
const MAX_REPLY_BYTES = 64 * 1024;
/** For so long Alertmanager goes on trying to reach Telegram. */
const DELIVERY_MS = 6 * 3_600_000;

export interface Witnessing {
  isTold: boolean;
  stamp: Buffer | null;
  failure: string | null;
}

/** Only Alertmanager has the alert bot's token. `runId` keeps it from taking this for a repeat. */
async function tellOnCall(alertmanagerUrl: string, checkpoint: Checkpoint, runId: number) {
  const { key, signature } = checkpoint;
  const alert = {
    labels: { alertname: 'Checkpoint', severity: 'witness', id: String(runId) },
    annotations: { text: checkpointText(checkpoint), key, signature },
    endsAt: new Date(Date.now() + DELIVERY_MS),
  };
  const { status } = await askInside(`${alertmanagerUrl}/api/v2/alerts`, DEADLINE_MS, [alert]);
  return status < 300;
}

async function askForStamp(
  url: string,
  caCertificate: string | undefined,
  checkpoint: Checkpoint,
  stopping: AbortSignal,
): Promise<Buffer | null> {
  const { readTimestamp, timestampRequest } = await import('../../domain/proofs/timestamp.ts');
  const query = await timestampRequest(checkpoint);
  const asking = (url.startsWith('https:') ? https : http).request(url, {
    method: 'POST',
    headers: { 'content-type': 'application/timestamp-query' },
    agent: false,
    ca: trustedCas(caCertificate),
    signal: AbortSignal.any([stopping, AbortSignal.timeout(DEADLINE_MS)]),
  });
  asking.on('error', () => {}).end(query);
  const [answer] = (await once(asking, 'response')) as [IncomingMessage];
  let reply = Buffer.alloc(0);
  for await (const chunk of answer) {
    reply = Buffer.concat([reply, chunk as Buffer]);
    if (reply.length > MAX_REPLY_BYTES) return null;
  }
  return (await readTimestamp(reply, checkpoint)) ? reply : null;
}

/** Sends a checkpoint off the machine. Either witness is tried whatever becomes of the other. */
export async function witness(
  {
    alertmanagerUrl,
    timestampUrl,
    caCertificate,
  }: JournalSettings & { caCertificate?: string | undefined },
  checkpoint: Checkpoint,
  { runId, tells, stopping }: { runId: number; tells: boolean; stopping: AbortSignal },
): Promise<Witnessing> {
  const [isTold, stamp] = await Promise.all([
    tells && tellOnCall(alertmanagerUrl, checkpoint, runId).catch(() => false),
    timestampUrl
      ? askForStamp(timestampUrl, caCertificate, checkpoint, stopping).catch(() => null)
      : null,
  ]);
  const failures = [
    tells && !isTold && 'Alertmanager did not take the checkpoint.',
    timestampUrl && !stamp && 'The time-stamp authority did not answer with a valid stamp.',
  ];
  return { isTold, stamp, failure: failures.filter(Boolean).join(' ') || null };
}
