import { waitFor } from '../../../support/wait.ts';
import { PATIENCE_MS } from '../client.ts';
import type { Vps } from '../vps.ts';

/** Waits until `talon status` finds that every part works, and says this. Answers what it says. */
export function statusShows(vps: Vps, pattern = /./): Promise<string> {
  // Each try starts Node on the host, which must not starve what it waits for.
  const look = () => vps.run('talon status || { sleep 5; false; }');
  const shows = (text: string) => pattern.test(text) && text;
  return waitFor(() => look().then(shows), `a clean talon status with ${pattern}`, PATIENCE_MS);
}
