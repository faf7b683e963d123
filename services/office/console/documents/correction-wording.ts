import type { Translated } from '../../../platform/text/language.ts';

const en = {
  replace: 'Replace',
  replaceTitle: 'Replace this document',
  newFile: 'The corrected file',
  newFileHint: 'It may have any name. The client will see that name.',
  newSignatures: 'Its signatures, if it has any',
  newSignaturesHint: 'Files that end in .sig, .p7s or .sgn.',
  replaceTerms:
    'The present version is recalled for good. The same accounts get the new one, and are told that it is a correction.',
  withdrawsSignatures: (names: string) =>
    `The present version’s signatures are recalled too: ${names}.`,
  notSignature:
    'This is not a signature, so it was not sent. Its name must end in .sig, .p7s or .sgn.',
  done: {
    replaced: 'This is the corrected version. The earlier one is recalled.',
    repeated:
      'The client already had this very file, so nobody was told again. The earlier version is recalled.',
    same: 'That file has this document’s name and content, so the document stays as it is.',
  },
  corrects: 'Replaced',
  signs: 'Signature of',
  signatures: 'Signatures',
  signatureBadge: 'Signature',
  followsFile: 'A signature is for the same accounts as its file.',
  signaturesFollow: 'Its signatures are for the same accounts, and change with it.',
  willNotReturn: (name: string) =>
    `This is a correction. The earlier version, “${name}”, will not come back: the client will have neither.`,
  replaceInstead: 'Replace it instead',
  didNotReturn:
    'The earlier version has not come back. If the client should have it, send that file again.',
  recallsSignatures: (names: string) => `Its signatures are recalled with it: ${names}.`,
  fileStays: (name: string) => `This is a signature. Its file, “${name}”, stays with the client.`,

  results: 'The files have been sent',
  open: 'Open the document',
  repeated:
    'The client already has this very file. Nobody was told again, and its title and note are unchanged.',
  replaced: 'It replaced the earlier version.',
  forChosen: 'It is only for the accounts that were chosen for that one.',
  signed: (name: string) => `It is the signature of “${name}”.`,
  loose:
    'No file of the client’s fits this signature. It will go with one that is sent within a day.',
  withSignatures: (names: string) => `Its signatures: ${names}.`,
  questionTitle: 'Replace, or keep both?',
  question: (time: string, size: string) =>
    `The client has a different file of this name, added on ${time} (${size}). Yours has not been sent.`,
  questionChosen:
    'That one is for chosen accounts, and so will its replacement be, unless you ticked others.',
  chooseAgain: 'Choose these files again',
  chooseAgainHint: (names: string) => `They were not kept on the server: ${names}.`,
  goOn: 'Go on',
  sendNone: 'Send none of them',
  /** These reach `upload.js` as JSON. */
  script: {
    answers: { replace: 'Replace', both: 'Keep both', skip: 'Do not send' },
    sentBefore: 'Sent before',
    skipped: 'Not sent',
    toldAfterAnswers: 'The client is told once you have answered, or left this page.',
    toldLater: 'The connection failed, so the client will be told within 15 minutes.',
    waitsForFile: 'This signature waits for the answer about its file.',
    fileNotSent: 'Not sent, because its file was not.',
    repeatedCount: 'Sent before: {count}.',
    askedCount: 'Waiting for your answer: {count}.',
  },
  folder: 'That is a folder, and nothing in it was sent.',
  folderAsBatch: 'Send a folder to this client as a batch',
};

export const CORRECTION_WORDING: Translated<typeof en> = {
  en,
  ru: {
    replace: 'Заменить',
    replaceTitle: 'Замена документа',
    newFile: 'Исправленный файл',
    newFileHint: 'Имя может быть любым. Клиент увидит именно его.',
    newSignatures: 'Подписи к нему, если есть',
    newSignaturesHint: 'Файлы с расширением .sig, .p7s или .sgn.',
    replaceTerms:
      'Нынешняя версия будет отозвана навсегда. Новую получат те же аккаунты — с пометкой, что это исправление.',
    withdrawsSignatures: (names) => `Подписи к нынешней версии тоже будут отозваны: ${names}.`,
    notSignature:
      'Это не подпись, поэтому файл не отправлен. Нужно расширение .sig, .p7s или .sgn.',
    done: {
      replaced: 'Это исправленная версия. Прежняя отозвана.',
      repeated:
        'Этот файл у клиента уже был, поэтому повторных уведомлений нет. Прежняя версия отозвана.',
      same: 'Имя и содержимое файла те же, что у этого документа, поэтому документ остался прежним.',
    },
    corrects: 'Заменил документ',
    signs: 'Подпись к файлу',
    signatures: 'Подписи',
    signatureBadge: 'Подпись',
    followsFile: 'Подпись получают те же аккаунты, что и сам файл.',
    signaturesFollow: 'Подписи получают те же аккаунты; при изменении они следуют за файлом.',
    willNotReturn: (name) =>
      `Это исправление. Прежняя версия, «${name}», не вернётся: у клиента не останется ни одной.`,
    replaceInstead: 'Заменить, а не отзывать',
    didNotReturn: 'Прежняя версия не вернулась. Если она нужна клиенту, отправьте тот файл заново.',
    recallsSignatures: (names) => `Вместе с ним будут отозваны подписи: ${names}.`,
    fileStays: (name) => `Это подпись. Сам файл, «${name}», останется у клиента.`,

    results: 'Файлы отправлены',
    open: 'Открыть документ',
    repeated:
      'Этот файл у клиента уже есть. Повторных уведомлений не было, заголовок и примечание не изменились.',
    replaced: 'Он заменил прежнюю версию.',
    forChosen: 'Получатели те же: только выбранные аккаунты.',
    signed: (name) => `Это подпись к файлу «${name}».`,
    loose:
      'У клиента нет файла для этой подписи. Она присоединится к нему, если отправить его в течение суток.',
    withSignatures: (names) => `Подписи к нему: ${names}.`,
    questionTitle: 'Заменить или оставить оба?',
    question: (time, size) =>
      `У клиента есть другой файл с таким именем, добавленный ${time} (${size}). Ваш пока не отправлен.`,
    questionChosen:
      'Тот файл — для выбранных аккаунтов. Замену получат они же, если вы не отметили других.',
    chooseAgain: 'Выберите эти файлы ещё раз',
    chooseAgainHint: (names) => `На сервере они не сохранены: ${names}.`,
    goOn: 'Продолжить',
    sendNone: 'Ничего не отправлять',
    script: {
      answers: { replace: 'Заменить', both: 'Оставить оба', skip: 'Не отправлять' },
      sentBefore: 'Отправлен ранее',
      skipped: 'Не отправлен',
      toldAfterAnswers: 'Клиент получит уведомление, когда вы ответите или закроете страницу.',
      toldLater: 'Связь прервалась, поэтому клиент получит уведомление в течение 15 минут.',
      waitsForFile: 'Подпись ждёт решения о своём файле.',
      fileNotSent: 'Подпись не отправлена, потому что не отправлен её файл.',
      repeatedCount: 'Отправлено ранее: {count}.',
      askedCount: 'Ждут вашего ответа: {count}.',
    },
    folder: 'Это папка, и из неё ничего не отправлено.',
    folderAsBatch: 'Отправить папку этому клиенту рассылкой',
  },
};
