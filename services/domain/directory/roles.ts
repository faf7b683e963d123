import { z } from 'zod';

/** From the least to the most: each may do all that the one before may. */
export const ROLES = ['viewer', 'sender', 'admin'] as const;
export const role = z.enum(ROLES);
export type Role = z.output<typeof role>;

export function hasRole(held: Role, least: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(least);
}
