import type { Translated } from '../../platform/text/language.ts';

const en = {
  title: 'Proof of delivery',
  list: 'Proofs of delivery',
  listed:
    'A proof of what you downloaded stays here even after the office has withdrawn or deleted the files.',
  none: 'There are no proofs yet.',
  meaning:
    'This is a signed extract from the office’s journal: which files were sent, when you were told of them, and when you downloaded them. Keep it, and the office cannot later tell it otherwise unnoticed.',
  save: 'Save the proof',
  checking:
    'Anybody can check it without the office, with the command “talon verify”. It has the IP addresses of your downloads, but not the documents themselves.',
  notSealed: {
    heading: 'The proof is not ready yet',
    text: 'Please try again in a minute. If that does not help, tell the office.',
  },
  altered: {
    heading: 'No proof can be made',
    text: 'The office’s journal does not match its signature. Please tell the office.',
  },
};

export const PROOF_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Доказательство доставки',
    list: 'Доказательства доставки',
    listed:
      'Доказательство того, что вы скачали, остаётся здесь, даже если офис отозвал или удалил файлы.',
    none: 'Доказательств пока нет.',
    meaning:
      'Это подписанная выписка из журнала офиса: какие файлы отправлены, когда вам о них сообщили и когда вы их скачали. Сохраните её, и офис не сможет незаметно изменить эти записи.',
    save: 'Сохранить доказательство',
    checking:
      'Проверить его может кто угодно, без участия офиса, командой «talon verify». В нём есть IP-адреса ваших загрузок, но нет самих документов.',
    notSealed: {
      heading: 'Доказательство ещё не готово',
      text: 'Попробуйте через минуту. Если не получится, сообщите в офис.',
    },
    altered: {
      heading: 'Доказательство составить нельзя',
      text: 'Журнал офиса не совпадает со своей подписью. Пожалуйста, сообщите в офис.',
    },
  },
};
