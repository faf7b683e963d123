import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Guide',
  monthEnd: 'A month end',
  brokenLink: '“The link does not work”',
  askFirst:
    'Ask the client to read out the heading of the page that the link opens, and find it below. Most of the time, a new link is one tap away and they need nothing from you.',
  barsTitle: 'If the page offers no new link',
  otherTitle: 'If there is no such page',
  others: [
    [
      'They have no message',
      'Ask them to send /documents to the bot, or to open the web inbox. If the client’s page shows no account, invite them, or make a pass.',
    ],
    [
      'They downloaded it and cannot find it',
      'On an iPhone they must choose “Save to Files” after the download. On Android and on a computer it is in Downloads. They can always get a new link.',
    ],
    [
      'They say that they never got it',
      'Open the document. Its delivery record says what was sent to whom, and when.',
    ],
  ],
};

export const GUIDE_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Памятка',
    monthEnd: 'Конец месяца',
    brokenLink: '«Ссылка не работает»',
    askFirst:
      'Попросите клиента прочитать заголовок страницы, которая открылась по ссылке, и найдите его ниже. Чаще всего новую ссылку он получит сам, одним нажатием.',
    barsTitle: 'Если страница не предлагает новую ссылку',
    otherTitle: 'Если такой страницы нет',
    others: [
      [
        'Сообщение не пришло',
        'Попросите отправить боту /documents или открыть веб-кабинет. Если на странице клиента нет аккаунтов, пригласите его или выдайте пропуск.',
      ],
      [
        'Клиент не может найти скачанный файл',
        'На iPhone после загрузки нужно выбрать «Сохранить в Файлы». На Android и на компьютере файл лежит в загрузках. Всегда можно получить новую ссылку.',
      ],
      [
        'Клиент говорит, что ничего не получал',
        'Откройте документ. В справке о доставке указано, что, кому и когда было отправлено.',
      ],
    ],
  },
};
