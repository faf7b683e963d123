import { tapForLink } from '../../support/deliveries.ts';
import { Meter } from '../processes.ts';
import { cpuNote, percentile, type Report } from '../report.ts';
import { addDocuments, noticesSent, prepareMany, type Rig } from '../rig.ts';

/** Well under the bot's flood limit for one account. */
const TAPS_PER_ACCOUNT = 25;

export async function tap({ stack, server, quick }: Rig): Promise<Report> {
  const [warmUpAccounts, timedAccounts] = quick ? [1, 1] : [4, 16];
  const accounts = await prepareMany(warmUpAccounts + timedAccounts, async () => {
    const { code, chat } = await stack.boundClient();
    return { chat, documents: await addDocuments(stack, code, TAPS_PER_ACCOUNT, 1000) };
  });

  async function tapAll(chosen: typeof accounts) {
    const timesMs: number[] = [];
    for (const { chat, documents } of chosen) {
      for (const { id } of documents) {
        const startedAt = performance.now();
        await tapForLink(chat, `doc:${id}`);
        timesMs.push(performance.now() - startedAt);
      }
    }
    return timesMs;
  }

  await noticesSent(stack);
  await tapAll(accounts.slice(0, warmUpAccounts));
  const meter = new Meter(server);
  const timesMs = await meter.time(() => tapAll(accounts.slice(warmUpAccounts)));
  return {
    rows: [50, 99].map((percent) => ({
      work: `Tap to link, p${percent}, ms`,
      talon: percentile(timesMs, percent),
    })),
    notes: [cpuNote('A tap', meter, timesMs.length)],
  };
}
