import { z } from 'zod';
import type { Host } from '../host.ts';
import type { RunOptions } from '../runner.ts';

const [READ_LINES, SHOWN_LINES, MAX_LENGTH] = [50, 3, 300];

const complaint = z.object({
  service: z.string(),
  level: z.enum(['warn', 'error', 'fatal']),
  time: z.iso.datetime(),
  msg: z.string(),
  chore: z.string().optional(),
  error: z
    .object({
      type: z.string(),
      code: z.union([z.string(), z.number()]).optional(),
      message: z.string().optional(),
    })
    .optional(),
});

function parseLine(line: string): z.output<typeof complaint> | undefined {
  try {
    return complaint.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/**
 * A container's latest warnings and errors, each once. A status gets pasted into chats, so only
 * lines of Talon's own logger are taken: it writes fixed words, where a crash may quote anything.
 */
export async function lastComplaints(
  { run }: Host,
  container: string,
  options: RunOptions,
): Promise<string[]> {
  const { stdout } = await run(['docker', 'logs', `--tail=${READ_LINES}`, container], options);
  const latest = new Map<string, string>();
  for (const { time, msg, chore, error } of stdout.split('\n').flatMap((l) => parseLine(l) ?? [])) {
    const cause = error && (error.message ?? [error.type, error.code].filter(Boolean).join(' '));
    const words = [msg, chore, cause].filter(Boolean).join(': ').replace(/\s+/g, ' ');
    latest.delete(words);
    latest.set(words, `${time.slice(0, 19).replace('T', ' ')} UTC ${words}`.slice(0, MAX_LENGTH));
  }
  return [...latest.values()].slice(-SHOWN_LINES);
}
