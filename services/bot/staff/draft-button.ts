import { createHash } from 'node:crypto';
import { ACCOUNT_NUMBER } from '../../domain/directory/account-handle.ts';
import type { Draft } from '../../domain/drafts/drafts.ts';

export type DraftButton = { draftId: number } & (
  | { action: 'back' | 'drop' | 'all' | 'done' | 'bare' }
  | { action: 'pick'; clientId: string }
  | { action: 'send'; clientId: string; mark: string }
  | { action: 'who'; page: number }
  | { action: 'add' | 'omit'; account: number }
);

const PARTS = /^file:([a-z]+):(\d{1,15})(?:\.([\w-]{6}))?(?::(.+))?$/;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const NUMBER = /^\d{1,16}$/;

/** Stands for the accounts, the files and the caption, which would not fit in a button. */
export function choiceMark({ chosenIds, files, caption }: Draft): string {
  const isPlain = files.length === 1 && caption === null;
  if (isPlain && !chosenIds) return '';
  const shown = isPlain ? chosenIds!.join() : JSON.stringify([chosenIds, files.length, caption]);
  return createHash('sha256').update(shown).digest('base64url').slice(0, 6);
}

/** It carries what its message shows, so it can send nothing else, and to nobody else. */
export function sendButton(draft: Draft, clientId: string): string {
  const mark = choiceMark(draft);
  return `file:send:${draft.id}${mark && `.${mark}`}:${clientId}`;
}

export function readDraftButton(data: string): DraftButton | null {
  const [, action, id, mark = '', value = ''] = PARTS.exec(data) ?? [];
  const draftId = Number(id);
  switch (action) {
    case 'back':
    case 'drop':
    case 'all':
    case 'done':
    case 'bare':
      return { draftId, action };
    case 'pick':
      return UUID.test(value) ? { draftId, action, clientId: value } : null;
    case 'send':
      return UUID.test(value) ? { draftId, action, clientId: value, mark } : null;
    case 'who':
      return NUMBER.test(value) ? { draftId, action, page: Number(value) } : null;
    case 'add':
    case 'omit':
      return ACCOUNT_NUMBER.test(value) ? { draftId, action, account: Number(value) } : null;
    default:
      return null;
  }
}
