import type { Office } from '../../services/platform/settings.ts';
import type { Policies } from './policies.ts';

/** The settings and policies of one appliance. Nothing here is secret. */
export interface Deployment {
  publicUrl: string;
  botUsername: string;
  telegramApiRoot: string;
  office: Office;
  issuers: number;
  /** False lifts Telegram's rates and the flood limits, for load tests. */
  paced: boolean;
  policies: Policies;
}

/** `issuer`, `issuer-2`, `issuer-3`… */
export function issuerNames(count: number): string[] {
  return Array.from({ length: count }, (_, index) => (index ? `issuer-${index + 1}` : 'issuer'));
}
