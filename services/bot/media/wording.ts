import type { UrlRefusal } from '../../domain/media/source-url.ts';
import { MAX_NAME_LENGTH } from '../../domain/media/track-name.ts';
import type { Translated } from '../../platform/text/language.ts';

/** Why a message makes no request. */
export type Refusal = UrlRefusal | 'many-links' | 'track-name';

const en = {
  about: 'Send me a link to a video or a track, and I put the file in this chat.',
  commands: { track: 'Find a track: artist – title', settings: 'Video and audio settings' },
  notAllowed: (contact: string) =>
    `I fetch videos and tracks only for the office’s clients and staff. For an invitation, ask the office: ${contact}`,
  noLinks: 'I do not open links. For your documents, send /documents.',
  refusals: {
    'not-web':
      'I cannot open that address. Send a whole link that begins with https:// or http://.',
    credentials:
      'That link has a login or a password in it, so I will not open it. Send a public link.',
    'own-host': 'That is the office’s own address. For your documents, send /documents.',
    'url-too-long': 'That link is too long. Try the one from the site’s “Share” button.',
    'many-links': 'Please send one link in a message.',
    'track-name': `Send the artist and the title with a dash between them, each up to ${MAX_NAME_LENGTH} characters:\n/track Artist – Title`,
  } satisfies Record<Refusal, string>,
  queueFull: 'Sorry, the queue is full just now. Please try again in a few minutes.',
  accountLimit: (limit: number) =>
    `You already have as many requests under way as one person may (${limit}). Send this again when one of them is done, or cancel one.`,

  waiting: (place: number) => `Place in the queue: ${place}`,
  stages: { searching: 'Searching', downloading: 'Downloading', converting: 'Preparing the file' },
  sending: 'Sending…',
  cancel: 'Cancel',
  cancelled: 'Cancelled.',
  nothingToCancel: 'This request is already over.',
  notSent: 'Sorry, I could not send the file. Please try again later.',
  handedOver: (until: string) =>
    `Telegram does not take this file from a bot, so it comes as a one-time link. It stays in /documents until ${until}.`,
  noRoomForLink:
    'This file is too big for Telegram, and there is no room to keep it for a link just now. Choose a lower quality in /settings, or try again later.',
  shareUsed: (until: string) =>
    `This file is too big for Telegram, and your other large files take all the room that one person has. The oldest is deleted on ${until}. Send the link again then, or choose a lower quality in /settings.`,

  settings: {
    about:
      'Settings for the links that you send: the highest quality, video or only its sound, the title under the file, and my language.',
    video: 'Video',
    audio: 'Sound only',
    captions: 'With a caption',
    noCaptions: 'No caption',
  },
};

export const MEDIA_WORDING: Translated<typeof en> = {
  en,
  ru: {
    about: 'Пришлите ссылку на видео или трек, и я отправлю файл в этот чат.',
    commands: { track: 'Найти трек: исполнитель – название', settings: 'Настройки видео и звука' },
    notAllowed: (contact) =>
      `Видео и треки я скачиваю только для клиентов и сотрудников офиса. За приглашением обратитесь в офис: ${contact}`,
    noLinks: 'Ссылки я не открываю. Чтобы увидеть свои документы, отправьте /documents.',
    refusals: {
      'not-web':
        'Такой адрес я открыть не могу. Пришлите ссылку целиком, начиная с https:// или http://.',
      credentials:
        'В этой ссылке есть логин или пароль, поэтому открывать её я не буду. Пришлите общедоступную ссылку.',
      'own-host': 'Это адрес самого офиса. Чтобы открыть свои документы, отправьте /documents.',
      'url-too-long': 'Ссылка слишком длинная. Попробуйте взять её из кнопки «Поделиться».',
      'many-links': 'Пожалуйста, присылайте по одной ссылке в сообщении.',
      'track-name': `Напишите исполнителя и название через тире, до ${MAX_NAME_LENGTH} знаков каждое:\n/track Исполнитель – Название`,
    },
    queueFull: 'Извините, очередь сейчас заполнена. Попробуйте через несколько минут.',
    accountLimit: (limit) =>
      `У вас уже максимум одновременных запросов (${limit}). Дождитесь одного из них или отмените его, а затем пришлите этот снова.`,

    waiting: (place) => `Место в очереди: ${place}`,
    stages: { searching: 'Ищу', downloading: 'Скачиваю', converting: 'Готовлю файл' },
    sending: 'Отправляю…',
    cancel: 'Отменить',
    cancelled: 'Отменено.',
    nothingToCancel: 'Этот запрос уже завершён.',
    notSent: 'Извините, отправить файл не получилось. Попробуйте позже.',
    handedOver: (until) =>
      `Такой файл Telegram от бота не принимает, поэтому он придёт одноразовой ссылкой. В /documents он хранится до ${until}.`,
    noRoomForLink:
      'Файл слишком велик для Telegram, а места, чтобы выдать его ссылкой, сейчас нет. Выберите качество пониже в /settings или попробуйте позже.',
    shareUsed: (until) =>
      `Файл слишком велик для Telegram, а место, отведённое одному человеку, заняли другие ваши большие файлы. Самый старый будет удалён ${until}. Пришлите ссылку после этого или выберите качество пониже в /settings.`,

    settings: {
      about:
        'Настройки для ваших ссылок: наибольшее качество, видео или только звук, подпись под файлом и язык.',
      video: 'Видео',
      audio: 'Только звук',
      captions: 'С подписью',
      noCaptions: 'Без подписи',
    },
  },
};
