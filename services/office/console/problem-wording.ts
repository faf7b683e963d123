import type { Translated } from '../../platform/text/language.ts';
import type { ProblemKind } from '../problems.ts';

/** Each of the API's refusals, as staff read it. */
export const PROBLEM_WORDING: Translated<Record<ProblemKind, string>> = {
  en: {
    'invalid-request': 'Something that was entered is not valid, so nothing was changed.',
    'malformed-json': 'The request could not be read.',
    'empty-file': 'The file is empty, so it was not sent.',
    'cut-short': 'The connection broke before everything arrived. Try again.',
    unauthorized:
      'With no passkey, send /login to the office’s bot and open the link that it gives you, or ask an administrator for a sign-in link.',
    'unknown-file': 'There is no such file. The client may have taken it back.',
    'unknown-request': 'There is no such request.',
    'unknown-template': 'There is no such template. It may have been forgotten.',
    'unknown-subscription': 'There is no such subscription.',
    'too-many-subscriptions': 'You have as many subscriptions as are allowed. Delete one first.',
    'other-reference':
      'The client already has this file, under another reference, so nothing was changed.',
    'unknown-upload': 'The server no longer has this upload. Send the file again.',
    'file-held': 'The scanner has not passed this file, so it cannot be downloaded.',
    'damaged-file':
      'The stored file is damaged. Talon mends it from a backup if it can; try again later.',
    'not-answered': 'The client has not answered this item, so there is nothing to return.',
    'upload-refused': 'The file arrived, but was not accepted.',
    'unknown-passkey': 'There is no such passkey. It may have been removed.',
    'passkey-refused':
      'The passkey was not added: the device’s answer was wrong or came too late. Please try again.',
    'too-many-passkeys': 'You have as many passkeys as are allowed. Remove one first.',
    'address-taken': 'That e-mail address belongs to another staff member.',
    forbidden:
      'Your role does not allow this, or it concerns the whole office and you are limited to some clients. Ask an administrator.',
    'cross-site':
      'This form is out of date or came from another site, so nothing was changed. If you sent it yourself, check it and send it again.',
    'unknown-route': 'There is no such page.',
    'unknown-client': 'No client has this code.',
    'unknown-account': 'This account is not bound to the client.',
    'unknown-document': 'There is no such document.',
    'unknown-sending': 'There is no such sending.',
    'unknown-staff': 'There is no such staff member.',
    'unknown-key': 'There is no such API key.',
    'unknown-backup': 'There is no such backup.',
    'wrong-method': 'This page cannot be opened that way.',
    'already-done': 'This has been done already.',
    'key-reused': 'This request’s key was used for another one, so nothing was changed.',
    'not-confirmed': 'That is not the client’s code, so nothing was erased.',
    'code-taken': 'Another client already has this code.',
    'last-admin':
      'You are the only administrator of the whole office, so you cannot be removed, demoted or limited. Nothing was changed. Make somebody else an administrator first, and let them sign in.',
    'not-granted':
      'Something that you ticked has ended meanwhile, so nothing was changed. Check the list and confirm again.',
    'unknown-rule': 'There is no such rule, or it is the whole office’s.',
    'unknown-invitation': 'There is no such invitation.',
    'unknown-pass': 'There is no such pass.',
    'invitation-ended':
      'This invitation has already been accepted, renewed or cancelled. If the wrong person accepted it, unbind the account or remove the member.',
    'invalid-phone':
      'That is not one whole phone number, so no invitation was made. Begin it with + and the country code, and leave out any extension.',
    'invalid-email':
      'That is not one e-mail address such as name@example.com, so no invitation was made. Check that it has only Latin letters before the @.',
    'no-mail':
      'Talon has no mail server, so it cannot invite by e-mail. Ask its operator to set one up.',
    'not-own-batch':
      'You can change only batches that you made, and that are wholly for your clients. Their documents can be recalled one by one.',
    'last-passkey': 'This passkey is your only way to sign in. Add another before removing it.',
    'last-admin-key': 'This is the last administrator’s key. Create another before revoking it.',
    'invalid-csv': 'The file has faults, so nothing was changed.',
    'import-changed':
      'The file or the clients have changed since the preview, so nothing was imported. Check the changes again.',
    'unknown-batch': 'There is no such batch.',
    'batch-state':
      'The batch has moved on, and this is no longer possible. A batch that clients can already see may still be recalled.',
    'batch-incomplete': 'Some of the batch’s files are not uploaded, so it was not sent.',
    'plan-changed':
      'Clients or documents have changed since this plan was made. Check the folder again.',
    'other-content': 'The file has changed since it was checked, so it was not accepted.',
    'not-replaceable': 'That document is another client’s, or has been replaced already.',
    'not-signable': 'The file that this signs has been recalled or replaced, so it was not sent.',
    'name-taken': 'The client already has a different file of this name, so this one was not sent.',
    'other-accounts':
      'The client already has this very file, for other accounts, so nothing was changed. Change whom it is for on that document’s page.',
    'signature-accounts':
      'A signature is for the same accounts as its file, and others were chosen, so nothing was changed. They can be changed on the file’s page.',
    'too-large': 'This is over the size limit, so it was not accepted.',
    'wrapped-file': 'The file arrived in a form that cannot be stored.',
    'too-many-requests': 'Too many requests. Wait a few seconds and try again.',
    fault:
      'Something went wrong on the server. Check whether the action took effect before repeating it.',
    'unknown-run': 'There is no such check.',
    'unknown-checkpoint': 'No such checkpoint covers these events.',
    'journal-altered':
      'No proof can be made: these events are not as they were sealed. Tell the server’s operator.',
    'not-sealed':
      'The latest events are not sealed yet. Try again in a minute, and then tell the server’s operator.',
    'webhook-not-set': 'Telegram has not accepted the bot’s address yet.',
    'alert-not-delivered': 'The test alert was not delivered.',
    unavailable: 'The service is unavailable for now. Try again shortly.',
    'no-room': 'The server’s disk is full, so nothing was stored. Tell whoever runs the server.',
  },
  ru: {
    'invalid-request': 'В данных есть ошибка, поэтому ничего не изменилось.',
    'malformed-json': 'Не удалось прочитать запрос.',
    'empty-file': 'Файл пустой, поэтому он не отправлен.',
    'cut-short': 'Связь оборвалась, и данные дошли не полностью. Попробуйте ещё раз.',
    unauthorized:
      'Если ключа доступа нет, отправьте боту офиса команду /login и откройте ссылку из ответа или попросите ссылку для входа у администратора.',
    'unknown-file': 'Такого файла нет. Возможно, клиент забрал его назад.',
    'unknown-request': 'Такого запроса нет.',
    'unknown-template': 'Такого шаблона нет. Возможно, его удалили.',
    'unknown-upload': 'Эта загрузка на сервере не сохранилась. Отправьте файл ещё раз.',
    'file-held': 'Антивирус не пропустил этот файл, поэтому скачать его нельзя.',
    'damaged-file':
      'Сохранённый файл повреждён. Talon попробует восстановить его из резервной копии; повторите позже.',
    'not-answered': 'Клиент не ответил на этот пункт, возвращать нечего.',
    'upload-refused': 'Файл дошёл, но не принят.',
    'unknown-passkey': 'Такого ключа доступа нет. Возможно, его удалили.',
    'passkey-refused':
      'Ключ доступа не добавлен: устройство ответило неверно или слишком поздно. Попробуйте ещё раз.',
    'too-many-passkeys':
      'У вас уже наибольшее допустимое число ключей доступа. Сначала удалите один из них.',
    'address-taken': 'Этот адрес принадлежит другому сотруднику.',
    forbidden:
      'Ваша роль этого не позволяет, или действие касается всего офиса, а вам доступна только часть клиентов. Обратитесь к администратору.',
    'cross-site':
      'Форма устарела или отправлена с другого сайта, поэтому ничего не изменилось. Если её отправляли вы, проверьте данные и повторите.',
    'unknown-route': 'Такой страницы нет.',
    'unknown-client': 'Клиента с таким кодом нет.',
    'unknown-account': 'Этот аккаунт не привязан к клиенту.',
    'unknown-document': 'Такого документа нет.',
    'unknown-sending': 'Такого комплекта нет.',
    'unknown-staff': 'Такого сотрудника нет.',
    'unknown-subscription': 'Такой подписки нет.',
    'too-many-subscriptions': 'Больше подписок добавить нельзя. Сначала удалите одну из своих.',
    'other-reference':
      'Этот файл у клиента уже есть, но с другим внешним номером, поэтому ничего не изменилось.',
    'unknown-key': 'Такого ключа API нет.',
    'unknown-backup': 'Такой резервной копии нет.',
    'wrong-method': 'Эту страницу нельзя открыть таким способом.',
    'already-done': 'Это уже сделано.',
    'key-reused': 'Ключ этого запроса уже использован для другого, поэтому ничего не изменилось.',
    'not-confirmed': 'Это не код клиента, поэтому ничего не удалено.',
    'code-taken': 'Этот код уже занят другим клиентом.',
    'last-admin':
      'Вы единственный администратор всего офиса, поэтому вас нельзя удалить, понизить или ограничить. Ничего не изменилось. Сначала назначьте другого и дождитесь, пока он войдёт.',
    'not-granted':
      'Часть отмеченного уже закрыта, поэтому ничего не изменилось. Проверьте список и подтвердите ещё раз.',
    'unknown-rule': 'Такого правила нет, либо оно общее для всего офиса.',
    'unknown-invitation': 'Такого приглашения нет.',
    'unknown-pass': 'Такого пропуска нет.',
    'invitation-ended':
      'Это приглашение уже принято, обновлено или отменено. Если его принял не тот человек, отвяжите аккаунт или удалите сотрудника.',
    'invalid-phone':
      'Не удалось разобрать номер телефона, поэтому приглашение не создано. Начните номер с + и кода страны и не указывайте добавочный.',
    'invalid-email':
      'Не удалось разобрать адрес, поэтому приглашение не создано. Нужен один адрес вида name@example.com, и до знака @ в нём только латинские буквы.',
    'no-mail':
      'Почтовый сервер не настроен, поэтому пригласить по почте нельзя. Обратитесь к администратору Talon.',
    'not-own-batch':
      'Изменять можно только свои рассылки, в которых все клиенты ваши. Документы своих клиентов можно отозвать по одному.',
    'last-passkey': 'Без этого ключа доступа вы не сможете войти. Сначала добавьте другой.',
    'last-admin-key': 'Это последний ключ администратора. Сначала создайте другой.',
    'invalid-csv': 'В файле есть ошибки, поэтому ничего не изменилось.',
    'import-changed':
      'После проверки изменился файл или данные клиентов, поэтому ничего не загружено. Проверьте изменения ещё раз.',
    'unknown-batch': 'Такой рассылки нет.',
    'batch-state':
      'Состояние рассылки изменилось, и это действие недоступно. Рассылку, которую клиенты уже видят, можно отозвать.',
    'batch-incomplete': 'Загружены не все файлы, поэтому рассылка не отправлена.',
    'plan-changed': 'С момента проверки изменились клиенты или документы. Проверьте папку заново.',
    'other-content': 'Файл изменился после проверки, поэтому он не принят.',
    'not-replaceable': 'Этот документ принадлежит другому клиенту или уже заменён.',
    'not-signable':
      'Файл, к которому относится подпись, отозван или заменён, поэтому она не отправлена.',
    'name-taken': 'У клиента уже есть другой файл с таким именем, поэтому этот не отправлен.',
    'other-accounts':
      'Этот файл у клиента уже есть, но для других аккаунтов, поэтому ничего не изменилось. Получателей можно изменить на странице документа.',
    'signature-accounts':
      'Подпись получают те же аккаунты, что и сам файл, а выбраны другие, поэтому ничего не изменилось. Получателей можно изменить на странице файла.',
    'too-large': 'Превышен допустимый размер, поэтому данные не приняты.',
    'wrapped-file': 'Файл пришёл в таком виде, что сохранить его нельзя.',
    'too-many-requests': 'Слишком много запросов. Подождите несколько секунд и повторите.',
    fault:
      'На сервере произошла ошибка. Прежде чем повторять действие, проверьте, не выполнилось ли оно.',
    'unknown-run': 'Такой проверки нет.',
    'unknown-checkpoint': 'Такой контрольной точки для этих событий нет.',
    'journal-altered':
      'Доказательство составить нельзя: события не совпадают с подписанными. Сообщите администратору сервера.',
    'not-sealed':
      'Последние события ещё не подписаны. Попробуйте через минуту, а если не выйдет, сообщите администратору сервера.',
    'webhook-not-set': 'Telegram ещё не принял адрес бота.',
    'alert-not-delivered': 'Пробное оповещение не доставлено.',
    unavailable: 'Сервис временно недоступен. Попробуйте чуть позже.',
    'no-room':
      'На диске сервера нет места, поэтому ничего не сохранено. Сообщите администратору сервера.',
  },
};
