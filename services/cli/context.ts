import type { OfficeApi } from './office-api.ts';
import type { Output } from './output.ts';

/** What each command works with. */
export interface CommandContext {
  connect: () => Promise<OfficeApi>;
  output: Output;
}
