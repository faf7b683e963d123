import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Passkeys',
  about:
    'A passkey signs you in with this device’s fingerprint, face or PIN. It needs no Telegram, so it also works when Telegram is down.',
  onlyWayIn: 'You have no passkey, so you will not be able to sign in again.',
  add: 'Add a passkey',
  done: 'The passkey is added.',
  yours: 'Your passkeys',
  none: 'No passkeys.',
  device: 'Device',
  deviceHint: 'To tell it from your others, such as “Office laptop”.',
  unnamed: 'Passkey',
  added: 'Added',
  used: 'Last used',
  remove: 'Remove',
  signIn: 'Sign in with a passkey',
  notAccepted:
    'That passkey was not accepted. It may have been removed, or the request took too long.',
  failures: {
    NotAllowedError: 'The request was cancelled or took too long. You can try again.',
    InvalidStateError: 'This device has your passkey already.',
    SecurityError: (origin: string) =>
      `Passkeys work only at ${origin}, with a trusted certificate.`,
    unsupported: 'This browser cannot use passkeys. Please update it, or use another.',
    other: 'That did not work. Reload the page and try again.',
  },
};

export const PASSKEY_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Ключи доступа',
    about:
      'С ключом доступа вы входите по отпечатку пальца, лицу или ПИН-коду устройства. Telegram для этого не нужен, поэтому вход работает, даже когда он недоступен.',
    onlyWayIn: 'У вас нет ключа доступа, поэтому войти ещё раз вы не сможете.',
    add: 'Добавить ключ доступа',
    done: 'Ключ доступа добавлен.',
    yours: 'Ваши ключи доступа',
    none: 'Ключей доступа нет.',
    device: 'Устройство',
    deviceHint: 'Чтобы отличать его от других, например «Рабочий ноутбук».',
    unnamed: 'Ключ доступа',
    added: 'Добавлен',
    used: 'Последний вход',
    remove: 'Удалить',
    signIn: 'Войти с ключом доступа',
    notAccepted: 'Ключ доступа не принят. Возможно, его удалили или истекло время ожидания.',
    failures: {
      NotAllowedError: 'Запрос отменён или истекло время ожидания. Можно попробовать ещё раз.',
      InvalidStateError: 'На этом устройстве уже есть ваш ключ доступа.',
      SecurityError: (origin) =>
        `Ключи доступа работают только по адресу ${origin} и с доверенным сертификатом.`,
      unsupported: 'Этот браузер не поддерживает ключи доступа. Обновите его или откройте другой.',
      other: 'Не получилось. Обновите страницу и попробуйте ещё раз.',
    },
  },
};
