export type Device = 'android' | 'ios' | 'other';

/** Telegram's own browsers pose as Chrome and Safari, so a User-Agent tells only the system. */
export function deviceOf(userAgent: string | null): Device {
  if (userAgent?.includes('Android')) return 'android';
  // An iPad says that it is a Mac, and only `Mobile/` gives it away.
  return /iPhone|iPad|iPod| Mobile\//.test(userAgent ?? '') ? 'ios' : 'other';
}
