import type { Translated } from '../../platform/language.ts';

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
  'needs-phone': 'This invitation is for one phone number. Please share yours.',
  'other-phone': 'This invitation is for another phone number.',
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
    'needs-phone': 'Это приглашение выдано на один номер телефона. Поделитесь своим номером.',
    'other-phone': 'Это приглашение выдано на другой номер телефона.',
    'other-staff': 'Этот аккаунт Telegram уже закреплён за другим сотрудником.',
    askOffice: (contact) => `За помощью или новым приглашением обратитесь в офис: ${contact}`,
    tooManyGuesses: (time) => `Слишком много неверных кодов. Попробуйте снова после ${time}.`,
  },
};
