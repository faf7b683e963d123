import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { backoffMs } from '../../services/platform/backoff.ts';
import type { Component } from '../stack/component.ts';
import { failureOf, launch, type Launched } from './launch.ts';
import type { Site } from './site.ts';

const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 5_000;
/** A process that lived this long is not in a crash loop. */
const STEADY_MS = 10_000;
/** A start may fail a few times while the orphans of a killed predecessor go away. */
const MAX_FAILED_STARTS = 6;
const READY_DEADLINE_MS = 120_000;
/** A slow start is probed less often, since on a busy machine the probes compete with it. */
const PROBE_PAUSE = { leastMs: 50, mostMs: 400, shareOfWait: 0.2 };
const PROBE_DEADLINE_MS = 5_000;

export interface ProcessEvent {
  name: string;
  type: 'started' | 'died' | 'stopped';
}

/** Keeps one component running: whenever it dies, it is started again after a growing pause. */
export class SupervisedProcess {
  readonly component: Component;
  readonly #site: Site;
  readonly #report: (event: ProcessEvent) => void;
  #current?: Launched;
  #restart?: NodeJS.Timeout;
  #wanted = false;
  #quickDeaths = 0;

  constructor(site: Site, component: Component, report: (event: ProcessEvent) => void) {
    this.#site = site;
    this.component = component;
    this.#report = report;
  }

  get pid(): number | undefined {
    return this.#current?.child.pid;
  }

  /** Starts it unless it runs, and waits until it is ready. */
  async start(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    this.#wanted = true;
    this.#quickDeaths = 0;
    if (!this.#current) this.#launch();
    const fail = (what: string): Error => failureOf(this.#site, this.component.name, what);
    const since = Date.now();
    const { leastMs, mostMs, shareOfWait } = PROBE_PAUSE;
    while (!(this.#current && (await this.#isReady()))) {
      if (this.#quickDeaths >= MAX_FAILED_STARTS) throw fail('does not start');
      const waitedMs = Date.now() - since;
      if (waitedMs > READY_DEADLINE_MS)
        throw fail(`is not ready after ${READY_DEADLINE_MS / 1000} s`);
      const pauseMs = Math.min(Math.max(leastMs, waitedMs * shareOfWait), mostMs);
      await sleep(pauseMs, undefined, { signal });
    }
  }

  /** Stops it and keeps it down. Past its grace it is killed. */
  async stop(signal: NodeJS.Signals = this.component.stop.signal): Promise<void> {
    this.#wanted = false;
    clearTimeout(this.#restart);
    if (!this.#current) return;
    const { child, exited } = this.#current;
    child.kill(signal);
    const overdue = setTimeout(() => child.kill('SIGKILL'), this.component.stop.graceMs);
    await exited;
    clearTimeout(overdue);
  }

  /** Kills it as a crash would, so that it comes back. */
  async kill(): Promise<void> {
    this.#current?.child.kill('SIGKILL');
    await this.#current?.exited;
  }

  #launch(): void {
    clearTimeout(this.#restart);
    const { name } = this.component;
    const startedAt = Date.now();
    this.#current = launch(this.#site, this.component);
    void this.#current.exited.then(() => {
      this.#current = undefined;
      if (this.#wanted) {
        if (Date.now() - startedAt > STEADY_MS) this.#quickDeaths = 0;
        const pauseMs = backoffMs(this.#quickDeaths++, FIRST_BACKOFF_MS, MAX_BACKOFF_MS);
        this.#restart = setTimeout(() => this.#launch(), pauseMs);
      }
      this.#report({ name, type: this.#wanted ? 'died' : 'stopped' });
    });
    this.#report({ name, type: 'started' });
  }

  async #isReady(): Promise<boolean> {
    const { readiness, env } = this.component;
    try {
      if (readiness.kind === 'http') {
        const signal = AbortSignal.timeout(PROBE_DEADLINE_MS);
        return (await fetch(readiness.url, { method: 'HEAD', signal })).ok;
      }
      if (readiness.kind === 'command') {
        const [executable, ...args] = readiness.command;
        const options = { env, extendEnv: false, timeout: PROBE_DEADLINE_MS };
        await execa(this.#site.executables[executable!]!, args, options);
      }
      return true;
    } catch {
      return false;
    }
  }
}
