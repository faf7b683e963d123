import { z } from 'zod';

const statusPart = z.object({
  name: z.string().describe('As in `webhook` or `disk`. Each firing alert is a part `alerts`.'),
  state: z.enum(['ok', 'wrong', 'unknown']).describe('`unknown`: what watches it has not told.'),
  text: z.string().describe('In plain sentences, with what to do.'),
});
export type StatusPart = z.output<typeof statusPart>;

export const status = z.object({
  ok: z.boolean().describe('Whether every part is known to be well.'),
  parts: z.array(statusPart),
});
export type Status = z.output<typeof status>;

export function statusOf(parts: StatusPart[]): Status {
  return { ok: parts.every(({ state }) => state === 'ok'), parts };
}
