import type { Translated } from '../../platform/text/language.ts';

const en = {
  bound: {
    client: (office: string, name: string) =>
      `Welcome! ${office} will send documents for ${name} to this chat.`,
    staff: (office: string, name: string) =>
      `Welcome, ${name}! You are now connected as staff of ${office}. Messages for staff will come to this chat. Send /login to open the console.`,
  },
  'already-bound': {
    client: (office: string, name: string) =>
      `You are already connected: ${office} sends documents for ${name} to this chat.`,
    staff: (office: string, name: string) =>
      `You are already connected as ${name}, staff of ${office}.`,
  },
  unknown: 'I do not know this invitation. Check that it was copied whole.',
  used: 'This invitation has already been used. Each one works once.',
  expired: 'This invitation has expired.',
  cancelled: 'The office has cancelled this invitation.',
  needsPhone: (office: string) =>
    `${office} made this invitation for one phone number. To show that it is yours, tap “Share my phone number” below. I only compare it with the number in the invitation.`,
  shareButton: 'Share my phone number',
  notOwnContact:
    'I cannot accept somebody else’s contact, or a forwarded one. Tap “Share my phone number” below.',
  typedNumber:
    'A typed number does not show that it is yours. Tap “Share my phone number” below. If you see no such button, open this chat on your phone.',
  noInvitation: (contact: string) =>
    `No invitation is waiting for a phone number, so I did nothing with this contact. If you have one, open its link first. The office can help: ${contact}`,
  moreBound: (count: number) => `Other invitations accepted: ${count}.`,
  aboutLast: 'As for the invitation that you opened last:',
  'other-phone':
    'This invitation is for another phone number than this Telegram account has. If you have an account with that number, open the invitation there.',
  'other-staff': 'This Telegram account already belongs to another member of staff.',
  askOffice: (contact: string) => `The office can help, or give you a new invitation: ${contact}`,
  tooManyGuesses: (time: string) => `Too many wrong codes. You can try again after ${time}.`,
};

export const INVITATION_WORDING: Translated<typeof en> = {
  en,
  ru: {
    bound: {
      client: (office, name) =>
        `Добро пожаловать! ${office} будет присылать в этот чат документы для клиента ${name}.`,
      staff: (office, name) =>
        `Добро пожаловать, ${name}! Вы подключены как сотрудник: ${office}. Служебные сообщения будут приходить в этот чат. Чтобы открыть консоль, отправьте /login.`,
    },
    'already-bound': {
      client: (office, name) =>
        `Вы уже подключены: ${office} присылает в этот чат документы для клиента ${name}.`,
      staff: (office, name) => `Вы уже подключены как сотрудник: ${name}, ${office}.`,
    },
    unknown: 'Такого приглашения нет. Проверьте, целиком ли оно скопировано.',
    used: 'Это приглашение уже использовано: каждое действует один раз.',
    expired: 'Срок действия приглашения истёк.',
    cancelled: 'Офис отменил это приглашение.',
    needsPhone: (office) =>
      `${office}: это приглашение выдано на один номер телефона. Чтобы подтвердить, что он ваш, нажмите внизу «Поделиться моим номером». Я только сравню его с номером в приглашении.`,
    shareButton: 'Поделиться моим номером',
    notOwnContact:
      'Чужой или пересланный контакт не подходит. Нажмите внизу «Поделиться моим номером».',
    typedNumber:
      'Набранный номер не подтверждает, что он ваш. Нажмите внизу «Поделиться моим номером». Если такой кнопки нет, откройте этот чат на телефоне.',
    noInvitation: (contact) =>
      `Сейчас ни одно приглашение не ждёт номера телефона, поэтому контакт не понадобился. Если приглашение у вас есть, сначала откройте его ссылку. За помощью обратитесь в офис: ${contact}`,
    moreBound: (count) => `Принято других приглашений: ${count}.`,
    aboutLast: 'О приглашении, которое вы открыли последним:',
    'other-phone':
      'Это приглашение выдано на другой номер телефона, не на номер этого аккаунта Telegram. Если у вас есть аккаунт с тем номером, откройте приглашение в нём.',
    'other-staff': 'Этот аккаунт Telegram уже закреплён за другим сотрудником.',
    askOffice: (contact) => `За помощью или новым приглашением обратитесь в офис: ${contact}`,
    tooManyGuesses: (time) => `Слишком много неверных кодов. Попробуйте снова после ${time}.`,
  },
};
