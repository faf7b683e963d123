import type { Output } from '../platform/terminal/output.ts';
import type { OfficeApi } from './office-api.ts';

/** What each command works with. */
export interface CommandContext {
  connect: () => Promise<OfficeApi>;
  output: Output;
}
