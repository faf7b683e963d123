import { signIn } from '../../support/console.ts';
import { followEvents } from '../features/events.ts';
import { takeFiles } from '../features/files-back.ts';
import { askForFiles } from '../features/requests.ts';
import type { Round } from '../features/round.ts';
import { handOver } from '../features/sendings.ts';
import { fillYears } from '../fill-years.ts';
import { hostCommands } from '../host-commands.ts';
import { Meter } from '../processes.ts';
import { byProcess, MAX_SLOWDOWN, type Report } from '../report.ts';
import { noticesSent, type Rig } from '../rig.ts';

const FEATURES = [handOver, askForFiles, takeFiles, followEvents];
const LARGER = 10;

/** Each feature through each interface that has it, on a small input and on ten times that. */
export async function features(rig: Rig): Promise<Report> {
  const { stack, server, quick } = rig;
  await fillYears(rig, quick ? 2_000 : 20_000);
  const [{ talon }, member] = [await hostCommands(rig), await signIn(stack)];

  async function round(name: string, scale: number) {
    const meters = new Map<string, Meter>();
    async function time<T>(work: string, job: () => Promise<T>) {
      await noticesSent(stack);
      meters.set(work, new Meter(server));
      return meters.get(work).time(job);
    }
    const sized = (count: number) => Math.ceil(count * scale);
    const given: Round = { rig, name, talon, member, time, sized };
    await time('Starting the command line', () => talon('--help'));
    for (const feature of FEATURES) await feature(given);
    return meters;
  }

  const scale = quick ? 0.1 : 1;
  await round('warm-up', scale / LARGER);
  const [small, large] = [await round('small', scale / LARGER), await round('large', scale)];
  return {
    rows: [...large].map(([work, { seconds }]) => ({
      work: `${work}, ms`,
      talon: seconds * 1000,
      plain: small.get(work).seconds * 1000,
      goal: { atMost: LARGER * MAX_SLOWDOWN },
    })),
    notes: [
      `Features: the yardstick is the same job at a tenth of the size.${quick ? ' Both are a tenth of what the rows say.' : ''}`,
      ...[...large]
        .filter(([, { seconds }]) => seconds > 1)
        .map(
          ([work, { cpuMs, childrenCpuMs }]) =>
            `${work}, CPU ms: ${byProcess({ ...cpuMs, talon: childrenCpuMs })}.`,
        ),
    ],
  };
}
