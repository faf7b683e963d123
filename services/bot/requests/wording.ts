import type { Translated } from '../../platform/text/language.ts';

const en = {
  asked: 'The office asks you for files',
  returned: 'The office asks you to send something again',
  reminder: 'Reminder: the office is waiting for files from you',
  hint: 'Tap an item, and then send its files to this chat.',
  open: 'See what is asked',
  none: 'The office is not waiting for anything from you.',
  items: (count: number) => `Items: ${count}`,
  sendNow: (minutes: number) =>
    `Send the files or photos now. What you send in the next ${minutes} minutes goes to this item.`,
  saidNothing: 'The office will see that there is nothing this month.',
  back: 'Back to the list',
  closed: 'That item no longer takes answers.',
  answerByMail: 'Answer the request',
};

export const ASKING_WORDING: Translated<typeof en> = {
  en,
  ru: {
    asked: 'Офис просит прислать файлы',
    returned: 'Офис просит прислать кое-что заново',
    reminder: 'Напоминаем: офис ждёт от вас файлы',
    hint: 'Нажмите на пункт, а затем отправьте файлы в этот чат.',
    open: 'Посмотреть запрос',
    none: 'Сейчас офис ничего от вас не ждёт.',
    items: (count) => `Пунктов: ${count}`,
    sendNow: (minutes) =>
      `Отправьте файлы или фотографии. Всё, что вы пришлёте в ближайшие ${minutes} минут, попадёт в этот пункт.`,
    saidNothing: 'В офисе увидят, что в этом месяце этого нет.',
    back: 'Назад к списку',
    closed: 'Ответы на этот пункт больше не принимаются.',
    answerByMail: 'Ответить на запрос',
  },
};
