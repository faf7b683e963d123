/**
 * The one document that is Talon's own. The office keeps it and the watchdog downloads it.
 */
export const CANARY_DOCUMENT_ID = 'ca9a9100-0000-4000-8000-000000000000';

export const CANARY_EVERY_MS = 30_000;
