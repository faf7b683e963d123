import { z } from 'zod';
import type { Host } from '../host.ts';
import { pulumi } from '../pulumi.ts';
import type { Config } from '../stack-config.ts';
import { hasCommit, headCommit } from './code.ts';

/** The settings that choose versions. An operator edits them before an upgrade, to be part of it. */
export const PINS = ['images', 'ytDlpVersion'];

const history = z.array(
  z.object({
    kind: z.string(),
    result: z.string().optional(),
    environment: z.record(z.string(), z.string()).nullish(),
    config: z.record(z.string(), z.object({ value: z.string().optional() })).nullish(),
  }),
);

/** What the last deploy that succeeded was made from. The checkout may have moved on since. */
export async function lastDeployed(host: Host): Promise<{ commit: string; pins: Config }> {
  const listing = await pulumi(host, ['stack', 'history', '--json', '--page-size=0']);
  const last = history
    .parse(JSON.parse(listing))
    .find(({ kind, result }) => kind === 'update' && result === 'succeeded');
  const recorded = last?.environment?.['git.head'];
  const pins = PINS.flatMap((key) => {
    const value = last?.config?.[`talon:${key}`]?.value;
    return value === undefined ? [] : [[key, value] as const];
  });
  return {
    commit: recorded && (await hasCommit(host, recorded)) ? recorded : await headCommit(host),
    pins: Object.fromEntries(pins),
  };
}
