import type { PassState } from '../../../domain/passes/pass-state.ts';
import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Passes',
  one: 'Pass',
  none: 'No passes.',
  holder: 'For',
  holderField: 'Whom the pass is for',
  unnamed: 'No name',
  madeBy: 'Made by',
  state: 'State',
  states: {
    live: 'Works',
    locked: 'Locked',
    expired: 'Expired',
    cancelled: 'Cancelled',
  } satisfies Record<PassState, string>,
  until: (time: string) => `until ${time}`,
  whyLocked: 'Too many wrong PINs. Make a new pass.',
  opened: 'Last opened',
  make: 'Make a pass',
  hint: 'For a person at the counter or on the phone: an address and a PIN that open this client’s documents in a browser. A pass gets no notices.',
  cancel: 'Cancel',
  cancelled: 'The pass is cancelled, with its sessions and links.',

  qr: 'QR code of the pass',
  howTo: (office: string) =>
    `To get your documents from ${office}, scan the code or open the address, then enter the PIN that you were given separately.`,
  works: (time: string) => `The pass works until ${time}.`,
  separately:
    'Hand the address and the PIN over separately: for example, print the address and say the PIN. Whoever has both gets this client’s documents.',
  pin: 'PIN',
  notPrinted: 'The PIN is not printed.',
  byPhone: 'On the phone',
  dictate: (address: string) => `Ask them to open ${address} and to enter this number:`,
  ended: 'This pass no longer works, or is no longer yours to see.',
};

export const PASS_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Пропуска',
    one: 'Пропуск',
    none: 'Пропусков нет.',
    holder: 'Для кого',
    holderField: 'Для кого пропуск',
    unnamed: 'Без имени',
    madeBy: 'Кто создал',
    state: 'Состояние',
    states: {
      live: 'Действует',
      locked: 'Заблокирован',
      expired: 'Срок истёк',
      cancelled: 'Отменён',
    },
    until: (time) => `до ${time}`,
    whyLocked: 'Слишком много неверных ПИН-кодов. Создайте новый пропуск.',
    opened: 'Последний вход',
    make: 'Создать пропуск',
    hint: 'Для человека в офисе или на телефоне: адрес и ПИН-код, которые открывают документы этого клиента в браузере. Уведомления по пропуску не приходят.',
    cancel: 'Отменить',
    cancelled: 'Пропуск отменён, его сеансы и ссылки больше не действуют.',

    qr: 'QR-код пропуска',
    howTo: (office) =>
      `${office} выдаёт вам документы по этому пропуску. Отсканируйте код или откройте адрес и введите ПИН-код, который вам сообщили отдельно.`,
    works: (time) => `Пропуск действует до ${time}.`,
    separately:
      'Передайте адрес и ПИН-код по отдельности: например, адрес распечатайте, а ПИН-код назовите. Тот, кто знает и то и другое, получит документы клиента.',
    pin: 'ПИН-код',
    notPrinted: 'ПИН-код не выводится на печать.',
    byPhone: 'По телефону',
    dictate: (address) => `Попросите открыть ${address} и ввести этот номер:`,
    ended: 'Этот пропуск больше не действует или вам недоступен.',
  },
};
