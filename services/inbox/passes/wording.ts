import type { Formats } from '../../platform/text/formats.ts';
import type { Translated } from '../../platform/text/language.ts';
import { say } from '../wording.ts';

const en = {
  way: say('With a pass', 'The number is at the end of the pass’s address, beside its QR code.'),
  ask: say('Enter the PIN', 'The office gave you the PIN separately from this address.'),
  number: 'Pass number (20 digits)',
  pin: 'PIN (6 digits)',
  open: 'Open my documents',
  noPin: 'Please enter the PIN.',
  wrongPin: (left: number, formats: Formats) =>
    `That PIN is wrong. ${left} ${formats.plural(left, { one: 'try is', other: 'tries are' })} left before the pass is locked.`,
  unknown: 'No pass has this number. Please check its 20 digits.',
  locked: say(
    'This pass is locked',
    'A wrong PIN was entered too many times. Please ask the office for a new pass.',
  ),
  expired: say('This pass has expired', 'Please ask the office for a new one.'),
  cancelled: say('This pass was cancelled', 'Please ask the office for a new one.'),
};

export const PASS_WORDING: Translated<typeof en> = {
  en,
  ru: {
    way: say('По пропуску', 'Номер указан в конце адреса пропуска, рядом с QR-кодом.'),
    ask: say('Введите ПИН-код', 'Офис сообщил его отдельно от этого адреса.'),
    number: 'Номер пропуска (20 цифр)',
    pin: 'ПИН-код (6 цифр)',
    open: 'Открыть мои документы',
    noPin: 'Введите ПИН-код.',
    wrongPin: (left, formats) =>
      `Неверный ПИН-код. До блокировки пропуска ${formats.plural(left, { one: `осталась ${left} попытка`, few: `осталось ${left} попытки`, other: `осталось ${left} попыток` })}.`,
    unknown: 'Пропуска с таким номером нет. Проверьте все 20 цифр.',
    locked: say(
      'Пропуск заблокирован',
      'Неверный ПИН-код введён слишком много раз. Попросите в офисе новый пропуск.',
    ),
    expired: say('Срок пропуска истёк', 'Попросите в офисе новый.'),
    cancelled: say('Пропуск отменён', 'Попросите в офисе новый.'),
  },
};
