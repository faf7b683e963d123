import { call, postJson } from './api.ts';
import type { Stack } from './stack.ts';
import { waitFor } from './wait.ts';

const MARKS = { firing: /^(🔴|🟡|🔔)/u, resolved: /^✅/u, unseen: /^❔/u };
const nameIn = (text: string) => /(\w+) · \S+$/.exec(text)?.[1];

/** The on-call chat of a stack with monitoring, once Prometheus has scraped every target. */
export async function openOnCall(stack: Stack) {
  // The disk is this machine's, however full that is.
  await postJson(`${stack.alertmanagerUrl}/api/v2/silences`, {
    matchers: [{ name: 'alertname', value: 'Disk.*', isRegex: true }],
    startsAt: new Date(),
    endsAt: new Date(Date.now() + 86_400_000),
    createdBy: 'tests',
    comment: 'not the appliance',
  });
  const prometheus = async (path: string) =>
    (await call(`${stack.prometheusUrl}/api/v1/${path}`)).body.data;
  const query = async (expr: string): Promise<any[]> =>
    (await prometheus(`query?query=${encodeURIComponent(expr)}`)).result;
  // The journal's daily checkpoint is no alert, and its hour may fall into any test.
  const texts = async (): Promise<string[]> =>
    (await call(`${stack.simulatorUrl}/alerts`)).body
      .map(({ text }) => text)
      .filter((text: string) => nameIn(text) !== 'Checkpoint');

  await waitFor(
    async () => {
      const { activeTargets } = await prometheus('targets');
      return activeTargets.length > 0 && activeTargets.every(({ health }) => health === 'up');
    },
    'every target to be scraped',
    90_000,
  );

  return {
    prometheus,
    query,
    texts,
    /** Each message as `PostgresDown firing` or `PostgresDown resolved`. */
    heard: async () =>
      (await texts()).map(
        (text) => `${nameIn(text)} ${Object.keys(MARKS).find((state) => MARKS[state].test(text))}`,
      ),
    /** Waits for a message, and returns its text. */
    hears: (name: string, state: keyof typeof MARKS = 'firing', ms = 90_000) =>
      waitFor(
        async () =>
          (await texts()).find((text) => nameIn(text) === name && MARKS[state].test(text)),
        `${name} ${state}`,
        ms,
      ),
    /** Waits until a query has a result. */
    sees: (expr: string, ms = 90_000) =>
      waitFor(async () => (await query(expr)).length > 0, expr, ms),
  };
}

/** What somebody who has the bot's token can do. */
export function callAsBot(stack: Stack, method: string, parameters: object = {}) {
  return postJson(`${stack.simulatorUrl}/bot${stack.botToken}/${method}`, parameters);
}
