import type { Cursor } from '../../domain/documents/inbox.ts';

/** `list:o:<microseconds>:<document id>`, at most 60 of the 64 bytes that Telegram allows. */
export const PAGE_BUTTON =
  /^(list|find):([on]):(\d{1,16}):([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;

export interface PageButton {
  /** The query does not fit in a button. It is read back from the message's heading. */
  isSearch: boolean;
  cursor: Cursor;
}

export function writePageButton({ isSearch, cursor }: PageButton): string {
  return [isSearch ? 'find' : 'list', cursor.towards[0], cursor.createdMicros, cursor.id].join(':');
}

export function readPageButton(data: string): PageButton {
  const [list, towards, micros, id] = data.split(':');
  return {
    isSearch: list === 'find',
    cursor: {
      towards: towards === 'n' ? 'newer' : 'older',
      createdMicros: Number(micros),
      id: id!,
    },
  };
}
