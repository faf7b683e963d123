import type { Language, Translated } from '../../platform/text/language.ts';
import type { AccountItem } from './account-requests.ts';
import type { ItemState } from './items.ts';

/** An item's state, as staff read it. */
export const ITEM_STATE_WORDING: Translated<Record<ItemState, string>> = {
  en: {
    asked: 'Asked for',
    returned: 'Returned',
    answered: 'Answered',
    accepted: 'Accepted',
    cancelled: 'Cancelled',
  },
  ru: {
    asked: 'Запрошен',
    returned: 'Возвращён',
    answered: 'Есть ответ',
    accepted: 'Принят',
    cancelled: 'Отменён',
  },
};

const en = {
  due: (date: string) => `Please answer by ${date}`,
  nothing: 'Nothing this month',
  unsay: 'I do have something to send',
  states: {
    asked: 'awaited',
    returned: 'returned by the office',
    answered: 'sent',
    nothing: 'nothing this month',
    accepted: 'accepted',
  },
};

/** What a client reads of a request, in every channel. */
export const REQUEST_WORDING: Translated<typeof en> = {
  en,
  ru: {
    due: (date) => `Просим ответить до ${date}`,
    nothing: 'В этом месяце нет',
    unsay: 'Мне всё же есть что отправить',
    states: {
      asked: 'ждём',
      returned: 'возвращено офисом',
      answered: 'отправлено',
      nothing: 'в этом месяце нет',
      accepted: 'принято',
    },
  },
};

export function itemStateWords({ state, isNothing }: AccountItem, language: Language): string {
  const { states } = REQUEST_WORDING[language];
  return state === 'cancelled' ? '' : states[state === 'answered' && isNothing ? 'nothing' : state];
}
