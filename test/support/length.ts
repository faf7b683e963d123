/** Set by a `*.long.ts` before it imports a test file, whose costliest parts then run too. */
export const IN_FULL = Boolean(process.env.IN_FULL);
