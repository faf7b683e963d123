import type { Chat } from 'grammy/types';
import type { KnownChat } from '../state-file.ts';

export function describeChat(id: number, type: KnownChat['type']): Chat {
  return type === 'private'
    ? { id, type, first_name: `User ${id}` }
    : { id, type, title: `Group ${-id}` };
}
