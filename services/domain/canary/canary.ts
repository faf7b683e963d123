/**
 * The one document that is Talon's own. The office keeps it and the watchdog downloads it. It is
 * nobody's data: whatever counts, journals or guards documents leaves it out.
 */
export const CANARY_DOCUMENT_ID = 'ca9a9100-0000-4000-8000-000000000000';

export const CANARY_EVERY_MS = 30_000;

export function isCanary({ documentId }: { documentId: string }): boolean {
  return documentId === CANARY_DOCUMENT_ID;
}
