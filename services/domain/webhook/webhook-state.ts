/** What the watchdog makes of Telegram's answer. `unset`: this appliance has never set it. */
export const WEBHOOK_STATES = [
  'ok',
  'unset',
  'hijacked',
  'removed',
  'token_refused',
  'unreachable',
] as const;
export type WebhookState = (typeof WEBHOOK_STATES)[number];

/** `outdated`: Telegram has just what Talon last set, and the settings have changed since. */
export type WebhookDifference =
  'url' | 'ip_address' | 'certificate' | 'allowed_updates' | 'outdated';
