/** In UTC, to the second, as Postgres and JSON write it. A fraction that follows is left alone. */
const TIME = /(\d{4}-\d\d-\d\d)([ T])(\d\d:\d\d:\d\d)/g;
const LEASE = /(?<="leaseUntil": ?)\d+/g;

/** Moves every time in a dump or in JSON by whole seconds, so that a fixture never expires. */
export function moveTimes(text: string, byMs: number) {
  const wholeMs = Math.floor(byMs / 1_000) * 1_000;
  return text
    .replace(LEASE, (ms) => String(Number(ms) + wholeMs))
    .replace(TIME, (_, day, separator, time) =>
      new Date(Date.parse(`${day}T${time}Z`) + wholeMs)
        .toISOString()
        .slice(0, 19)
        .replace('T', separator),
    );
}
