/** A number of seconds as Prometheus and Alertmanager read it. */
export type Duration = (seconds: number) => string;

/** Every timing of the rules and of their delivery goes through this, so one factor scales all. */
export function scaledBy(timeScale = 1): Duration {
  return (seconds) => `${Math.round(seconds * timeScale * 1_000)}ms`;
}
