import type { Cursor } from '../../domain/documents/inbox.ts';

/** `list:o:<microseconds>:<document id>`, at most 60 of the 64 bytes that Telegram allows. */
export const PAGE_BUTTON =
  /^(list|find|part):([on]):(\d{1,16}):([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;

export const SENDING_BUTTON = /^sending:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;

export interface PageButton {
  /**
   * The inbox, a search or one sending. Neither a query nor a second id fits in a button: the query
   * is read back from the message's heading, and the sending is that of the cursor's document.
   */
  list: 'list' | 'find' | 'part';
  cursor: Cursor;
}

export function writePageButton({ list, cursor }: PageButton): string {
  return [list, cursor.towards[0], cursor.createdMicros, cursor.id].join(':');
}

export function readPageButton(data: string): PageButton {
  const [list, towards, micros, id] = data.split(':');
  return {
    list: list as PageButton['list'],
    cursor: {
      towards: towards === 'n' ? 'newer' : 'older',
      createdMicros: Number(micros),
      id: id!,
    },
  };
}
