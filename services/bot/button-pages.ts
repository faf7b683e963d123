import { InlineKeyboard } from 'grammy';
import type { InlineKeyboardButton } from 'grammy/types';

export const BUTTONS_PER_PAGE = 8;

/** One page of a list of buttons, with arrows to its neighbours. Past the end is the last page. */
export function buttonPage(
  buttons: readonly InlineKeyboardButton[],
  wanted: number,
  dataOfPage: (page: number) => string,
): InlineKeyboardButton[][] {
  const count = Math.ceil(buttons.length / BUTTONS_PER_PAGE);
  const page = Math.max(0, Math.min(wanted, count - 1));
  const rows = buttons
    .slice(page * BUTTONS_PER_PAGE, (page + 1) * BUTTONS_PER_PAGE)
    .map((button) => [button]);
  const arrows = [
    ...(page > 0 ? [InlineKeyboard.text(`‹ ${page}/${count}`, dataOfPage(page - 1))] : []),
    ...(page < count - 1
      ? [InlineKeyboard.text(`${page + 2}/${count} ›`, dataOfPage(page + 1))]
      : []),
  ];
  return arrows.length > 0 ? [...rows, arrows] : rows;
}
