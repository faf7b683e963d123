import type { Language, Translated } from '../../platform/text/language.ts';
import type { BoardRow } from './read-board.ts';
import { WITHDRAWN, type Handover, type LastFailure } from './stages.ts';

/** Where a document stands. Whatever staff read about its delivery is worded from this alone. */
export type Standing = Pick<
  BoardRow,
  'stage' | 'obstacle' | 'exhausted' | 'lastFailure' | 'handover'
>;

interface Wording {
  lastFailures: Record<LastFailure, string>;
  obstacles: Record<NonNullable<Standing['obstacle']>, string>;
  exhausted: string;
  uncertain: string;
  sentBefore: string;
  sentToOther: string;
  handovers: Record<Handover, string>;
}

const WORDING: Translated<Wording> = {
  en: {
    lastFailures: {
      'invitation-refused': 'The invitation’s address refuses mail',
      'notice-refused': 'The notice could not be sent',
      paused: 'The client asked for a link during the pause after a restore, and got none',
      'link-undelivered': 'Telegram did not accept the message with the link',
      'download-broke': 'A download broke off',
      'recall-untold': 'A recipient could not be told of the recall',
    },
    obstacles: {
      'no-account': 'No recipient’s account is bound any more',
      blocked: 'The client has since blocked the bot, or the account or address is gone',
    },
    exhausted: 'The link is out of retries',
    uncertain: 'The client may or may not have the file',
    sentBefore: 'Had already been handed over',
    sentToOther: 'Was handed over to an account that it is no longer for',
    handovers: {
      none: 'The file has not left the server: nobody has begun to download it.',
      begun: 'A download was begun, but the server has not sent the whole file to anybody.',
      uncertain: 'The server cannot tell whether the whole file reached anybody.',
      sent: 'The server knows that it handed the file over, not that anyone saved or read it. Only the client’s own tap confirms receipt.',
      confirmed:
        'Receipt was confirmed by the client’s own tap. The server does not know whether anyone read the file.',
    },
  },
  ru: {
    lastFailures: {
      'invitation-refused': 'Адрес в приглашении не принимает почту',
      'notice-refused': 'Уведомление отправить не удалось',
      paused: 'Клиент запросил ссылку во время паузы после восстановления и не получил её',
      'link-undelivered': 'Telegram не принял сообщение со ссылкой',
      'download-broke': 'Скачивание обрывалось',
      'recall-untold': 'Получателю не удалось сообщить об отзыве',
    },
    obstacles: {
      'no-account': 'Привязанных получателей не осталось',
      blocked:
        'Позже клиент заблокировал бота, удалил аккаунт или его адрес перестал принимать почту',
    },
    exhausted: 'Попытки по ссылке исчерпаны',
    uncertain: 'Есть ли файл у клиента, неизвестно',
    sentBefore: 'Файл уже был передан',
    sentToOther: 'Файл передан аккаунту, который затем исключили из получателей',
    handovers: {
      none: 'Файл не передавался: скачивать его никто не начинал.',
      begun: 'Файл начинали скачивать, но целиком сервер его никому не передал.',
      uncertain: 'По данным сервера нельзя установить, передан ли файл целиком.',
      sent: 'Сервер знает, что передал файл, но не знает, сохранили ли его и прочли ли. Получение подтверждает только сам клиент, нажав кнопку.',
      confirmed: 'Клиент сам подтвердил получение. Прочитан ли файл, серверу неизвестно.',
    },
  },
};

export const failureWords = (failure: LastFailure, language: Language): string =>
  WORDING[language].lastFailures[failure];

/** What the stage's name leaves unsaid, in short phrases without a full stop. */
export function standingNotes(standing: Standing, language: Language): string[] {
  const { stage, obstacle, exhausted, lastFailure, handover } = standing;
  const words = WORDING[language];
  const isCollected = stage === 'sent' || stage === 'confirmed';
  const hasLeft = handover === 'sent' || handover === 'confirmed';
  return [
    lastFailure && failureWords(lastFailure, language),
    exhausted && words.exhausted,
    (handover === 'uncertain' || stage === 'spent') && words.uncertain,
    hasLeft && !isCollected && (WITHDRAWN.includes(stage) ? words.sentBefore : words.sentToOther),
    obstacle && obstacle !== stage && words.obstacles[obstacle],
  ].flatMap((note) => note || []);
}

/** What the events prove about the file, and what they cannot. */
export const handoverWords = ({ handover }: Standing, language: Language): string =>
  WORDING[language].handovers[handover];
