import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Calls and reminders',
  note: 'What was said',
  noteHint: 'Staff read this. It is also in an export of the client’s data.',
  noteCall: 'Note a call',
  lastCall: 'Last call',
  noCalls: 'No call has been noted.',
  allCalls: 'All calls',
  save: 'Note the call or put off',
  until: 'Put off until',
  untilTerms:
    'Until that day the client gets no reminders, and is off the call list and the home page. Notices of new documents still go.',
  isPutOff: (date: string) => `Put off until ${date}`,
  putOffs: 'Put off',
  undoPutOff: 'Undo the put-off',
  remind: 'Remind now',
  paper: 'Mark as handed over on paper',
  paperTerms:
    'The journal and the delivery record will give the mark as your statement. It covers the documents below that are not collected, and stops their reminders.',
  onPaper: (count: number) => `On paper, as staff state: ${count}`,
  undoPaper: 'Undo the paper mark',
  done: {
    noted: 'The call is noted.',
    'noted-and-put-off': 'The call is noted, and the client is put off.',
    'put-off-set': 'The client is put off.',
    'put-off-undone': 'The client is no longer put off.',
    marked: 'Marked as handed over on paper.',
    'none-marked': 'Nothing was left to mark.',
    unmarked: 'The paper mark is undone.',
  },
};

export const FOLLOW_UP_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Звонки и напоминания',
    note: 'О чём говорили',
    noteHint: 'Запись видят сотрудники. Она попадёт и в выгрузку данных клиента.',
    noteCall: 'Записать звонок',
    lastCall: 'Последний звонок',
    noCalls: 'Записей о звонках нет.',
    allCalls: 'Все звонки',
    save: 'Записать звонок или дать отсрочку',
    until: 'Отсрочка до',
    untilTerms:
      'До этого дня клиент не получает напоминаний, и его нет в обзвоне и на главной. Уведомления о новых документах приходят как обычно.',
    isPutOff: (date) => `Отсрочка до ${date}`,
    putOffs: 'С отсрочкой',
    undoPutOff: 'Отменить отсрочку',
    remind: 'Напомнить сейчас',
    paper: 'Отметить вручение на бумаге',
    paperTerms:
      'В журнале и в справке отметка будет указана с ваших слов. Она относится к документам ниже, которые ещё не забрали; напоминаний о них больше не будет.',
    onPaper: (count) => `На бумаге, со слов сотрудника: ${count}`,
    undoPaper: 'Снять отметку о вручении',
    done: {
      noted: 'Звонок записан.',
      'noted-and-put-off': 'Звонок записан, клиенту дана отсрочка.',
      'put-off-set': 'Клиенту дана отсрочка.',
      'put-off-undone': 'Отсрочка отменена.',
      marked: 'Вручение на бумаге отмечено.',
      'none-marked': 'Отмечать уже нечего.',
      unmarked: 'Отметка о вручении снята.',
    },
  },
};
