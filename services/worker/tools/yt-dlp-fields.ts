import type { z } from 'zod';

/** The output template that prints a schema's fields as one line of JSON. */
export function jsonTemplate({ shape }: z.ZodObject, of = ''): string {
  return `%(${of}.{${Object.keys(shape).join(',')}})j`;
}

export function isLive({ live_status }: { live_status: string | null }): boolean {
  return live_status === 'is_live' || live_status === 'is_upcoming';
}
