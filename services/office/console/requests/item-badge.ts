import { ITEM_STATE_WORDING } from '../../../domain/requests/item-wording.ts';
import type { ItemState } from '../../../domain/requests/items.ts';
import { Html } from '../../../platform/text/html.ts';
import type { Reader } from '../page.ts';
import { badge, type Tone } from '../parts.ts';

const TONES: Record<ItemState, Tone> = {
  asked: 'plain',
  returned: 'bad',
  answered: 'warn',
  accepted: 'good',
  cancelled: 'plain',
};

export function itemBadge({ language }: Reader, state: ItemState, count?: number): Html {
  const words = ITEM_STATE_WORDING[language][state];
  return badge(TONES[state], count === undefined ? words : `${words}: ${count}`);
}
