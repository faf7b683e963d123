import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { demoOptions, type DemoFlags } from './demo-options.ts';
import { startLocalStack, type LocalStack } from './local-stack.ts';
import { post } from './post.ts';
import { makeSamplePass } from './samples/pass.ts';
import { postTour, seedOnce } from './samples/seed.ts';
import { sampleSignInUrl } from './samples/staff.ts';
import { writePrivateFile, writeStateFile } from './state-file.ts';
import { SHELL_FILE, shellSetup, welcome } from './welcome.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Writes `stack.json`, keeps its `pids` current, and removes it when the demo stops. */
function publish(stack: LocalStack, held: AsyncDisposableStack): void {
  const { access, site, supervisor } = stack;
  const write = (): void => writeStateFile(site.stackFile, { ...access, pids: supervisor.pids() });
  write();
  supervisor.on('change', ({ name, type }) => {
    if (type === 'died') console.error(`${name} died, and is being started again.`);
    try {
      write();
    } catch (error) {
      // A full disk must not take down the supervisor too.
      console.error(`Cannot update ${site.stackFile} (${(error as NodeJS.ErrnoException).code}).`);
    }
  });
  held.defer(() => {
    supervisor.removeAllListeners('change');
    rmSync(site.stackFile, { force: true });
  });
}

/** Runs the whole stack with sample data until a signal says to stop. */
export async function runDemo(flags: DemoFlags): Promise<void> {
  const options = demoOptions(flags);
  const stopping = new AbortController();
  const { signal } = stopping;
  const stopped = once(signal, 'abort');
  for (const name of STOP_SIGNALS) process.on(name, () => stopping.abort());

  const held = new AsyncDisposableStack();
  try {
    console.log(`Starting Talon in ${options.dir}…`);
    const stack = await startLocalStack({ ...options, signal }, held);
    await seedOnce(stack);
    const signInUrl = await sampleSignInUrl(stack);
    const pass = await makeSamplePass(stack);
    await postTour(stack);
    await post("enable the chat's button that sets the webhook", {
      url: `${stack.access.simulatorUrl}/on-call/key`,
      body: { apiKey: stack.access.apiKey },
    });
    signal.throwIfAborted();
    writePrivateFile(join(stack.site.dir, SHELL_FILE), shellSetup(stack));
    publish(stack, held);
    console.log(welcome(stack, signInUrl, pass));
    await stopped;
    console.log('\nStopping…');
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await held.disposeAsync();
  }
}
