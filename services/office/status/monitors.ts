import { z } from 'zod';
import { askInside } from '../../platform/http/ask-inside.ts';

const DEADLINE_MS = 4_000;

export const monitorSettings = z.strictObject({
  prometheusUrl: z.url(),
  alertmanagerUrl: z.url(),
  /** False where media is switched off. */
  hasRedis: z.boolean().default(true),
  hasRemoteBackups: z.boolean().default(false),
  hasHeartbeat: z.boolean().default(false),
});
export type Monitors = z.output<typeof monitorSettings>;

/** A GET, or a POST of `json`. Rejects unless the answer is a success. */
export async function askMonitor(
  url: string,
  json?: object,
  deadlineMs = DEADLINE_MS,
): Promise<string> {
  const { status, text } = await askInside(url, deadlineMs, json);
  if (status < 300) return text;
  throw new Error(`A monitor answered ${status}`);
}

const labels = z.record(z.string(), z.string());

export interface Sample {
  labels: Record<string, string>;
  value: number;
}

const vector = z.object({
  data: z.object({
    result: z.array(z.object({ metric: labels, value: z.tuple([z.number(), z.string()]) })),
  }),
});

/** The latest of each of Talon's series. Those of a service that is down are not among them. */
export async function readSamples(
  { prometheusUrl }: Monitors,
  { names = 'up|talon_.+', deadlineMs = DEADLINE_MS } = {},
): Promise<Sample[]> {
  const query = new URLSearchParams({ query: `{__name__=~"${names}"}` }).toString();
  const answer = await askMonitor(`${prometheusUrl}/api/v1/query?${query}`, undefined, deadlineMs);
  return vector
    .parse(JSON.parse(answer))
    .data.result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
}

const alert = z.object({
  labels,
  annotations: labels,
  status: z.object({ silencedBy: z.array(z.string()), inhibitedBy: z.array(z.string()) }),
});
export type Alert = z.output<typeof alert>;

export async function readAlerts({ alertmanagerUrl }: Monitors): Promise<Alert[]> {
  return z.array(alert).parse(JSON.parse(await askMonitor(`${alertmanagerUrl}/api/v2/alerts`)));
}
