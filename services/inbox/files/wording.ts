import type { Translated } from '../../platform/text/language.ts';

const en = {
  title: 'Send files to the office',
  requests: 'A request from the office',
  answer: 'Send files',
  more: 'Send more',
  whose: 'Whose files are these?',
  choose: 'Files or photos',
  limit: (size: string) => `Up to ${size} each.`,
  note: 'Note, if you wish',
  send: 'Send',
  private:
    'Only the office sees what you send. You can take a file back until the office has opened it.',
  sent: (count: number) => `Sent to the office: ${count}.`,
  yours: 'Files that you sent',
  takeBack: 'Take back',
  takenBack: 'The file was taken back and deleted.',
  tooLate: 'The office has already opened that file, so it cannot be taken back.',
  opened: 'opened by the office',
  arriving: 'arrived, being stored',
  unfinished: (percent: number) => `${percent}% sent. To go on, choose the same file again.`,
  cancel: 'Cancel',
  notAll: 'Not everything was sent',
  noFiles: 'No file was chosen.',
  chooseClient: 'Choose whose files these are.',
  closed: 'That item no longer takes answers. You can still send files here.',
  tryAgain: 'Back to sending',
  sessionEnded:
    'Your session has ended. Sign in again and choose the same file: it goes on where it stopped.',
  script: {
    arrived: '✓ Sent',
    broken: 'The connection was lost. Press “Send” again: the file goes on where it stopped.',
  },
};

export const FILE_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Отправить файлы в офис',
    requests: 'Запрос офиса',
    answer: 'Отправить файлы',
    more: 'Отправить ещё',
    whose: 'Чьи это файлы?',
    choose: 'Файлы или фотографии',
    limit: (size) => `Каждый не больше ${size}.`,
    note: 'Примечание, если нужно',
    send: 'Отправить',
    private: 'Ваши файлы видит только офис. Файл можно забрать назад, пока в офисе его не открыли.',
    sent: (count) => `Отправлено в офис: ${count}.`,
    yours: 'Отправленные вами файлы',
    takeBack: 'Забрать назад',
    takenBack: 'Файл забран назад и удалён.',
    tooLate: 'В офисе уже открыли этот файл, поэтому забрать его нельзя.',
    opened: 'открыт в офисе',
    arriving: 'получен, сохраняется',
    unfinished: (percent) =>
      `Отправлено ${percent}%. Чтобы продолжить, выберите тот же файл ещё раз.`,
    cancel: 'Отменить',
    notAll: 'Отправлено не всё',
    noFiles: 'Файл не выбран.',
    chooseClient: 'Укажите, чьи это файлы.',
    closed: 'Ответы на этот пункт больше не принимаются. Здесь можно отправить файлы без запроса.',
    tryAgain: 'Вернуться к отправке',
    sessionEnded:
      'Сеанс завершён. Войдите снова и выберите тот же файл: отправка продолжится с того же места.',
    script: {
      arrived: '✓ Отправлен',
      broken:
        'Связь прервалась. Нажмите «Отправить» ещё раз: отправка продолжится с того же места.',
    },
  },
};
