import type { StatusPart } from '../../domain/status.ts';
import { counted } from '../../platform/terminal/readable.ts';
import type { Sample } from './monitors.ts';

export type Finding = Omit<StatusPart, 'name'>;

export const well = (text: string): Finding => ({ state: 'ok', text });
export const warning = (text: string): Finding => ({ state: 'ok', warning: true, text });
export const wrong = (text: string): Finding => ({ state: 'wrong', text });
export const unknown = (text: string): Finding => ({ state: 'unknown', text });
export const noWordFrom = (service: string): Finding => unknown(`No word from the ${service}.`);

export const logAdvice = (service: string): string => `Read: docker logs talon-${service}`;

/** Samples by name, at one moment. */
export interface Readings {
  nowSeconds: number;
  all: (name: string) => Sample[];
  /** NaN if there is none, which fails every comparison. */
  value: (name: string, labels?: Record<string, string>) => number;
}

export function readingsOf(samples: Sample[], nowSeconds: number): Readings {
  const all = (name: string): Sample[] => samples.filter(({ labels }) => labels.__name__ === name);
  return {
    nowSeconds,
    all,
    value: (name, wanted = {}) =>
      all(name).find(({ labels }) =>
        Object.entries(wanted).every(([label, value]) => labels[label] === value),
      )?.value ?? NaN,
  };
}

export function span(seconds: number): string {
  if (seconds >= 2 * 86_400) return counted(Math.floor(seconds / 86_400), 'day');
  if (seconds >= 2 * 3_600) return counted(Math.floor(seconds / 3_600), 'hour');
  if (seconds >= 120) return counted(Math.floor(seconds / 60), 'minute');
  return counted(Math.max(0, Math.floor(seconds)), 'second');
}
