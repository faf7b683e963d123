import { z } from 'zod';

const statusPart = z.object({
  name: z.string().describe('As in `webhook` or `disk`. Each firing alert is a part `alerts`.'),
  state: z.enum(['ok', 'wrong', 'unknown']).describe('`unknown`: what watches it has not told.'),
  // Not a fourth state, which programs that know three would refuse or take for an outage.
  warning: z
    .boolean()
    .optional()
    .describe('With `ok`: it works, but leaves a risk, such as backups only on this server.'),
  text: z.string().describe('In plain sentences, with what to do.'),
});
/** `log` is a container's last complaints, which only `talon status` on the host adds. */
export type StatusPart = z.output<typeof statusPart> & { log?: string[] };

export const status = z.object({
  ok: z.boolean().describe('Whether every part is known to work. Some may have a warning.'),
  parts: z.array(statusPart),
});
export type Status = Omit<z.output<typeof status>, 'parts'> & { parts: StatusPart[] };

export const warning = z.enum(['local-backups', 'no-heartbeat', 'reboot-due', 'updates-stalled']);
export type Warning = z.output<typeof warning>;

export function statusOf(parts: StatusPart[]): Status {
  return { ok: parts.every(({ state }) => state === 'ok'), parts };
}
