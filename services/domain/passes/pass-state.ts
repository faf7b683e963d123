import { sql } from 'slonik';
import { z } from 'zod';

export const passState = z.enum(['live', 'locked', 'expired', 'cancelled']);
export type PassState = z.output<typeof passState>;

/** Of `passes p`. */
export const PASS_STATE = sql.fragment`pass_state(p.tries_left, p.expires_at, p.unbound_at)`;
