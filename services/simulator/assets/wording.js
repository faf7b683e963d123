const en = {
  ownName: 'English',
  guide: 'Guide',
  pitch:
    'An office hands documents to its clients through a Telegram bot, as links that open once. Try it as a client: it takes a minute.',
  footnote:
    'This chat stands in for Telegram and runs on your machine. The bot, the links and the downloads are the real Talon.',
  youAre: 'You are',
  visitor: 'A visitor',
  stepsLabel: 'Steps',
  done: 'done',
  steps: {
    invited: {
      title: 'Accept the invitation',
      text: 'The office sent you a personal link to its bot. It ties your account to your documents.',
      action: 'Open the invitation',
    },
    linked: {
      title: 'Tap a document',
      text: 'Pick any one in the chat. The bot makes a link for you alone, only now.',
    },
    downloaded: {
      title: 'Download it',
      text: 'Open the link and press “Download”, then come back to this tab. Looking at the page does not use the link up.',
      action: 'Open the link',
    },
    retried: {
      title: 'Try the same link again',
      text: 'The bot has noted the download and taken its button away. Here is what anyone with a copy of the link gets now.',
      action: 'Open the used link',
    },
    renewed: {
      title: 'Ask for a new link',
      text: 'Lost the file? Tap “New link” here in the chat. The document is still yours.',
    },
    fetched: {
      title: 'Send a link to a video',
      text: 'The same bot fetches videos and tracks. This one is on the demo’s own site. Send it twice, and the second answer comes at once.',
      action: 'Send the sample link',
    },
  },
  finished:
    'That is Talon: one link, one download. Now switch to another person, or type part of a name to search.',
  staff:
    'Send /login, and the bot answers with a link that signs you in to the office’s console. Or attach a file, and pick the client who gets it.',
  uninvited: 'Press “Start”, or ask for /documents, and see what the bot says.',
  mailbox: {
    you: 'A client with e-mail',
    about:
      'Needs no Telegram. Follow the link in the invitation, and the documents open in the browser.',
    title: 'All mail from Talon',
    empty: 'No mail yet. Invite an address on a client’s page in the console.',
  },
  onCall: {
    you: 'On call',
    about: 'A separate bot tells you what broke and what to do. Otherwise it is silent.',
    chat: 'Talon alerts',
    quiet: 'No alerts. While all is well, this chat stays empty.',
    hijack: {
      text: 'Play a thief who has the bot’s token, and point its webhook at a stranger. Every service will go on looking healthy.',
      action: 'Hijack the webhook',
    },
    mend: {
      text: 'Clients’ messages no longer reach the bot, and the alert comes within a minute. Talon never takes the webhook back by itself, as that would hide the theft. Do it with this command, or the button:',
      action: 'Set the webhook again',
    },
    failed: 'That did not work. Is the demo still running?',
  },
  messages: 'Messages',
  message: 'Message',
  you: 'You',
  bot: 'Bot',
  send: 'Send',
  attach: 'Attach a file',
  keyboard: 'The bot’s keyboard',
  phoneQuestion: 'Which phone number does this user have?',
  phoneNote:
    'Telegram would share the account’s own number. Here you can give any, of 5 to 15 digits.',
  share: 'Share',
  cancel: 'Cancel',
  start: 'Start',
  commands: 'Commands',
  noCommands: 'The bot has set no commands yet.',
  empty: 'No messages here yet',
  edited: 'edited',
  online: 'bot',
  connecting: 'connecting…',
  typing: 'typing…',
  queued: 'The bot is not answering. It will get this when it is back.',
  failed: 'Not sent. Is the demo still running?',
};

const ru = {
  ownName: 'Русский',
  guide: 'Подсказки',
  pitch:
    'Офис выдаёт клиентам документы через Telegram-бота — по ссылкам, которые открываются один раз. Побудьте клиентом: это займёт минуту.',
  footnote:
    'Этот чат заменяет Telegram и работает на вашем компьютере. Бот, ссылки и скачивание — настоящие.',
  youAre: 'Кто вы',
  visitor: 'Посетитель',
  stepsLabel: 'Шаги',
  done: 'готово',
  steps: {
    invited: {
      title: 'Примите приглашение',
      text: 'Офис прислал вам личную ссылку на бота. Она связывает ваш аккаунт с вашими документами.',
      action: 'Открыть приглашение',
    },
    linked: {
      title: 'Нажмите на документ',
      text: 'Выберите любой в чате. Только теперь бот создаст ссылку — лично для вас.',
    },
    downloaded: {
      title: 'Скачайте его',
      text: 'Откройте ссылку, нажмите «Скачать» и вернитесь в эту вкладку. Просмотр страницы ссылку не расходует.',
      action: 'Открыть ссылку',
    },
    retried: {
      title: 'Откройте ту же ссылку ещё раз',
      text: 'Бот отметил скачивание и убрал кнопку. Вот что теперь увидит любой, у кого осталась эта ссылка.',
      action: 'Открыть использованную ссылку',
    },
    renewed: {
      title: 'Попросите новую ссылку',
      text: 'Потеряли файл? Нажмите «Новая ссылка» здесь, в чате. Документ по-прежнему ваш.',
    },
    fetched: {
      title: 'Пришлите ссылку на видео',
      text: 'Тот же бот скачивает видео и треки. Это видео лежит на сайте самого демо. Отправьте ссылку дважды: второй ответ придёт сразу.',
      action: 'Отправить пример ссылки',
    },
  },
  finished:
    'Это и есть Talon: одна ссылка — одно скачивание. Теперь выберите другую роль или найдите документ по части названия.',
  staff:
    'Отправьте /login, и бот пришлёт ссылку для входа в консоль офиса. Или прикрепите файл и выберите клиента, который его получит.',
  uninvited: 'Нажмите «Начать» или отправьте /documents и посмотрите, что ответит бот.',
  mailbox: {
    you: 'Клиент с эл. почтой',
    about:
      'Обходится без Telegram. Перейдите по ссылке из приглашения, и документы откроются в браузере.',
    title: 'Все письма от Talon',
    empty: 'Писем пока нет. Пригласите адрес на странице клиента в консоли.',
  },
  onCall: {
    you: 'Дежурный',
    about: 'Отдельный бот сообщает, что сломалось и что делать. В остальное время он молчит.',
    chat: 'Оповещения Talon',
    quiet: 'Оповещений нет. Пока всё в порядке, этот чат пуст.',
    hijack: {
      text: 'Побудьте вором, у которого есть токен бота: направьте вебхук на чужой адрес. Все сервисы при этом будут выглядеть исправными.',
      action: 'Подменить вебхук',
    },
    mend: {
      text: 'Сообщения клиентов больше не доходят до бота, оповещение придёт в течение минуты. Сам Talon вебхук не возвращает: это скрыло бы кражу. Верните его командой или кнопкой:',
      action: 'Вернуть вебхук',
    },
    failed: 'Не получилось. Демо ещё запущено?',
  },
  messages: 'Сообщения',
  message: 'Сообщение',
  you: 'Вы',
  bot: 'Бот',
  send: 'Отправить',
  attach: 'Прикрепить файл',
  keyboard: 'Клавиатура бота',
  phoneQuestion: 'Какой номер телефона у этого пользователя?',
  phoneNote:
    'Telegram отправил бы номер самого аккаунта. Здесь можно указать любой, от 5 до 15 цифр.',
  share: 'Поделиться',
  cancel: 'Отмена',
  start: 'Начать',
  commands: 'Команды',
  noCommands: 'Бот ещё не задал команды.',
  empty: 'Сообщений пока нет',
  edited: 'изменено',
  online: 'бот',
  connecting: 'соединение…',
  typing: 'печатает…',
  queued: 'Бот не отвечает. Он получит это, когда снова заработает.',
  failed: 'Не отправлено. Демо ещё запущено?',
};

export const WORDING = { en, ru };
