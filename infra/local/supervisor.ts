import { EventEmitter, setMaxListeners } from 'node:events';
import type { Component } from '../stack/component.ts';
import { QUICK_STOP } from './launch.ts';
import { prepare } from './prepare.ts';
import { runJob } from './run-job.ts';
import type { Site } from './site.ts';
import { SupervisedProcess, type ProcessEvent } from './supervised-process.ts';

/** Runs a description as local processes. Disposing of it leaves none of them running. */
export class Supervisor extends EventEmitter<{ change: [ProcessEvent] }> {
  readonly #site: Site;
  readonly #processes = new Map<string, SupervisedProcess>();

  constructor(site: Site) {
    super();
    this.#site = site;
  }

  /** Starts each component as soon as those it comes after are ready, and waits for them all. */
  async startAll(components: Component[], cancelled?: AbortSignal): Promise<void> {
    const failure = new AbortController();
    const signal = AbortSignal.any(cancelled ? [failure.signal, cancelled] : [failure.signal]);
    setMaxListeners(0, signal);
    const starts = new Map<string, Promise<void>>();
    for (const component of components) {
      const start = Promise.all(component.after.map((name) => starts.get(name)!))
        .then(() => this.#start(component, signal))
        .catch((error: unknown) => failure.abort(error));
      starts.set(component.name, start);
    }
    await Promise.all(starts.values());
    signal.throwIfAborted();
  }

  process(name: string): SupervisedProcess {
    const process = this.#processes.get(name);
    if (!process) throw new Error(`The stack has no process named ${name}`);
    return process;
  }

  /** Of the processes that run at this moment. */
  pids(): Record<string, number> {
    return Object.fromEntries(
      [...this.#processes].flatMap(([name, { pid }]) => (pid === undefined ? [] : [[name, pid]])),
    );
  }

  /** Talon's services drain first, while the servers that they need are still up. */
  async [Symbol.asyncDispose](): Promise<void> {
    const all = [...this.#processes.values()];
    const services = all.filter(({ component }) => component.program === 'talon');
    await Promise.all(services.map((service) => service.stop()));
    await Promise.all(all.map((server) => server.stop(QUICK_STOP[server.component.program])));
  }

  async #start(component: Component, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    await prepare(this.#site, component, signal);
    if (component.readiness.kind === 'exit') {
      await runJob(this.#site, component, { signal });
      return;
    }
    const report = (event: ProcessEvent): boolean => this.emit('change', event);
    const process = new SupervisedProcess(this.#site, component, report);
    this.#processes.set(component.name, process);
    await process.start(signal);
  }
}
