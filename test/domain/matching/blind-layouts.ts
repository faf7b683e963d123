// Written without sight of the matching rules, so that the paths follow offices' habits and not
// what the rules expect. No file is misfiled, but some paths do not show their owner at all.

export interface Draw {
  /** Whose file it is. */
  owner: { code: string; name: string };
  /** Another client of the office, e.g. a counterparty. */
  other: { code: string; name: string };
  /** The owner's place, from 1, in the office's alphabetical list. */
  place: number;
  /** Seeded, for this file. */
  int(min: number, max: number): number;
  /** Seeded, for this file. */
  pick<T>(items: readonly T[]): T;
  /** The same choice for every file of one month's folder. */
  habit<T>(items: readonly T[]): T;
}

type Client = Draw['owner'];

const pad = (n: number, width = 2) => String(n).padStart(width, '0');
const digits = (d: Draw, count: number) =>
  Array.from({ length: count }, () => d.int(0, 9)).join('');
const hex = (d: Draw, count: number) =>
  Array.from({ length: count }, () => d.int(0, 15).toString(16)).join('');
const guid = (d: Draw) => [8, 4, 4, 4, 12].map((count) => hex(d, count)).join('-');
const day = (d: Draw) => pad(d.int(1, 30));
const date = (d: Draw) => `${day(d)}.09.${d.habit(['2025', '25'])}`;
const time = (d: Draw, gap: string) =>
  [d.int(8, 19), d.int(0, 59), d.int(0, 59)].map((n) => pad(n)).join(gap);
const month = (d: Draw) => d.habit(['Сентябрь 2025', '09.2025', '2025-09', '09 сентябрь', '9 мес']);
const sum = (d: Draw) => `${d.int(1, 450)} ${pad(d.int(0, 999), 3)},${d.pick(['00', '50', '17'])}`;
const paper = (d: Draw) => d.pick(['Акт', 'Счет', 'УПД', 'Счет-фактура', 'Накладная']);
const copy = (d: Draw) => d.pick(['', '', '', ' (1)', ' (2)', ' - копия', ' испр', ' v2']);

const plain = (c: Client) => c.name.replace(/[«»"]/g, '');
const bare = (c: Client) =>
  plain(c).replace(/^(ООО|АО|ПАО|ЗАО|ОАО|ИП|АНО) | (Ltd|LLC|LLP|Inc)\.?$/g, '');
// Staff call a sole trader by surname and initials, and a company without its legal form.
const short = (c: Client) =>
  c.name.startsWith('ИП ') ? bare(c).replace(/ (\S)\S* (\S)\S*$/, ' $1.$2.') : bare(c);
const folder = (c: Client) => short(c).replace(/\.$/, ''); // Windows drops a folder's last dot.
const formLast = (c: Client) => plain(c).replace(/^(ООО|АО|ПАО|ЗАО|ОАО|ИП) (.+)$/, '$2 $1');

const CYRILLIC = 'абвгдеёжзийклмнопрстуфхцчшщъыьэюя';
const LATIN = 'a,b,v,g,d,e,e,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,sch,,y,,e,yu,ya'.split(',');
const latin = (text: string) =>
  text.toLowerCase().replace(/[а-яё]/g, (letter) => LATIN[CYRILLIC.indexOf(letter)] ?? '');

// Programs print the real tax number, which the office knows only if it uses it as the code.
function taxNumber(c: Client): string {
  if (/^(\d{10}|\d{12})$/.test(c.code)) return c.code;
  let n = 7;
  for (const letter of c.name) n = (n * 31 + letter.charCodeAt(0)) % 100_000_000;
  return `77${pad(n, c.name.startsWith('ИП ') ? 10 : 8)}`;
}
// A company's ten digits are followed by its nine-digit КПП; a sole trader has none.
const taxpayer = (c: Client) =>
  taxNumber(c).replace(/^(\d{4})\d{6}$/, (all, office) => `${all}${office}01001`);

export const BLIND_LAYOUTS: Record<string, (draw: Draw) => string> = {
  '1C printed forms in client folders': (d) =>
    `${formLast(d.owner)}/${paper(d)} № ${d.habit(['', '0000-000', 'БП-'])}${pad(d.int(1, 240), d.habit([1, 3]))} от ${d.int(1, 30)} сентября 2025 г.pdf`,

  '1C reports saved side by side': (d) =>
    `${d.pick(['Оборотно-сальдовая ведомость по счету', 'Карточка счета', 'Анализ счета'])} ${d.pick(['10', '20', '41', '51', '60.01', '62', '70'])} за Сентябрь 2025 г. ${plain(d.owner)}.xlsx`,

  'reconciliations named for the counterparty': (d) =>
    `${folder(d.owner)}/Акты сверки/Акт сверки № ${d.int(1, 60)} с ${plain(d.other)} на 30.09.2025.pdf`,

  'Diadoc export by counterparty': (d) =>
    `${plain(d.owner)}/Диадок/${d.pick(['Входящие', 'Исходящие'])}/${taxNumber(d.other)} ${plain(d.other)}/УПД №${d.int(1, 1500)} от ${date(d)}/${d.pick(['Печатная форма.pdf', 'Протокол передачи.pdf'])}`,

  // The machine name carries both parties, the recipient first.
  'outgoing electronic invoices in client folders': (d) =>
    `${d.owner.code}/ЭДО исходящие/ON_NSCHFDOPPR_2BM-${taxNumber(d.other)}-${digits(d, 18)}_2BM-${taxNumber(d.owner)}-${digits(d, 18)}_202509${day(d)}_${guid(d)}.xml`,

  'tax returns under their machine names': (d) => {
    const office = taxNumber(d.owner).slice(0, 4);
    return `ФНС/${d.pick(['NO_NDS', 'NO_USN', 'NO_RASCHSV', 'NO_NDFL6.2', 'UT_UVISCHSUMNAL'])}_${office}_${office}_${taxpayer(d.owner)}_202510${pad(d.int(1, 25))}_${guid(d)}.${d.pick(['xml', 'pdf'])}`;
  },

  'SBIS filings with their receipts': (d) =>
    `СБИС выгрузка ${d.habit(['03.10', '07.10', '12.10'])}/${plain(d.owner)} ИНН ${taxNumber(d.owner)}/${d.pick(['6-НДФЛ', 'РСВ', 'ЕФС-1', 'НДС'])} 3 кв 2025 корр ${d.int(0, 2)}/${d.pick(['Квитанция о приеме', 'Извещение о вводе', 'Отчет'])}.pdf`,

  'bank statements by account number alone': (d) =>
    `${d.pick(['Сбер', 'Альфа', 'Т-Банк', 'ВТБ'])}/Выписка_40702810${digits(d, 12)}_01.09.2025-30.09.2025.pdf`,

  'bank statements renamed by hand': (d) =>
    `Выписки/${short(d.owner)} ${d.pick(['Сбер', 'Альфа', 'Точка'])} ${d.pick(['р.с. ', 'карта ', 'сч ..'])}${digits(d, 4)} 01-30.09.pdf`,

  'payment orders with sum and payee': (d) =>
    `${d.owner.code} ${folder(d.owner)}/Банк/ПП ${d.int(1, 400)} от ${date(d)} ${short(d.other)} ${sum(d)} руб.pdf`,

  'payslips by employee number': (d) =>
    `Зарплата/${month(d)}/${plain(d.owner)}/Расчетный листок ${pad(d.int(1, 60), d.habit([1, 4]))} ${d.pick(['Иванов И.П.', 'Смирнова О.А.', 'Кузнецов Д.С.', 'Ким А.В.'])}.pdf`,

  'payroll forms led by the code': (d) =>
    [d.owner.code, d.pick(['Т-13', 'Т-51', '6-НДФЛ', 'ЕФС-1', 'реестр 2']), '09', '2025'].join(
      d.habit(['_', ' ', '-']),
    ) + '.pdf',

  'scanner inbox, unsorted': (d) =>
    `Сканы/${d.pick([`scan${pad(d.int(1, 150), 4)}`, `Скан_202509${day(d)} (${d.int(2, 20)})`, `SKM_C2582509${day(d)}${time(d, '')}`, pad(d.int(1, 99), 3), `Документ ${d.int(1, 40)}`])}.pdf`,

  'scanned pages in folders by code': (d) =>
    `${d.habit(['', 'Клиенты/', '2025/09/'])}${d.owner.code}/${d.pick(['', `${day(d)}.09/`])}${d.int(1, 45)}.jpg`,

  'phone and messenger pictures': (d) =>
    `${folder(d.owner)} ${d.habit(['фото', 'чеки', 'из вотсапа'])}/${d.pick([`IMG_${digits(d, 4)}.jpg`, `IMG-202509${day(d)}-WA${pad(d.int(0, 60), 4)}.jpg`, `photo_2025-09-${day(d)}_${time(d, '-')}.jpg`, `WhatsApp Image 2025-09-${day(d)} at ${time(d, '.')}.jpeg`])}`,

  'by accountant, then client': (d) => {
    // One accountant keeps all of a client's papers.
    const accountant = ['Иванова Е', 'Марина', 'Ольга Петровна'][d.place % 3] ?? '';
    return `${accountant}/${folder(d.owner)} (${d.place % 2 ? 'УСН 6' : 'УСН 15'})/${month(d)}/${paper(d)} ${d.int(1, 120)}${copy(d)}.pdf`;
  },

  // The number only keeps the list in order and is not the client's code.
  'numbered list of client folders': (d) =>
    `${pad(d.place, d.habit([1, 2, 3]))}${d.habit(['. ', ' ', '_', ') '])}${folder(d.owner)}/${d.pick(['ОСВ', 'Налоги к уплате', 'Сверка ЕНС'])} сентябрь.pdf`,

  'numbered kinds of paper by quarter': (d) =>
    `2025/${d.habit(['3 квартал', 'III кв', 'Q3'])}/${d.pick(['1 Банк', '2 Касса', '5 Покупки', '7 Зарплата', '12 Прочее'])}/${formLast(d.owner)} - ${d.pick(['реестр', 'свод', 'опись'])} ${pad(d.int(7, 9))}.xlsx`,

  "the office's own bills by day of issue": (d) =>
    `Счета клиентам/09/${day(d)}/${d.pick(['Счет', 'Акт'])} ${d.int(1, 300)} ${d.owner.name} дог. ${d.int(1, 90)}-${d.int(19, 25)} на ${d.int(5, 60)} 000.pdf`,

  'names typed in a hurry': (d) => {
    const name = short(d.owner);
    const typed = d.pick([
      name.toLowerCase(),
      name.toUpperCase(),
      name.replace(/[ -]/g, ''),
      name.replace(/([а-я])([А-Я])/g, '$1 $2'),
      name.replace(/^(.{4})./, '$1'),
      name.split(' ')[0] ?? name,
    ]);
    return `${typed}${d.pick([' ', '  ', '_', ''])}${d.pick(['акт сент', 'налоги 3кв', 'зп 09', 'взносы до 28'])}${copy(d)}.pdf`;
  },

  'Latin names from a web portal': (d) =>
    `${latin(`${d.pick(['akt', 'schet', 'upd'])} ${d.int(1, 200)} ${plain(d.owner)}`).replaceAll(' ', d.habit(['_', '-']))}_${day(d)}092025.pdf`,

  'archives unpacked in place': (d) => {
    const archive = `${bare(d.owner).replaceAll(' ', '_')}_${d.habit(['09_2025', 'доки_сент'])}`;
    return `Новая папка (${d.habit([2, 3, 7])})/${archive}${d.pick(['', ' (1)'])}/${archive}/${paper(d)} ${d.int(1, 99)} ${short(d.other)}.pdf`;
  },

  'court cases naming the opponent': (d) =>
    `${plain(d.owner)}/А40-${d.int(1000, 250000)}-2025 ${d.pick(['к', 'против', 'иск от'])} ${folder(d.other)}/${d.pick(['Определение', 'Отзыв', `Приложение ${d.int(1, 20)}`, `Том ${d.int(1, 4)} л.д. ${d.int(1, 40)}-${d.int(41, 150)}`])} ${date(d)}.pdf`,

  'law firm client and matter numbers': (d) =>
    `${d.owner.code}${d.habit(['.', '-'])}${pad(d.int(1, 14), d.habit([3, 4]))} ${d.pick([`Lease of Unit ${d.int(1, 30)}`, `Claim against ${bare(d.other)}`, 'General advice'])}/2025-09-${day(d)} ${d.pick(['Fee note', 'Letter to client', `Exhibit ${d.int(1, 25)}`])}.pdf`,

  'clinic results by patient card': (d) =>
    `${d.pick(['Лаборатория', 'УЗИ каб 12', 'Терапевт каб 7'])}/${date(d)}/${d.habit(['карта ', 'амб. карта №', 'МК'])}${d.owner.code} результат заказ ${digits(d, 7)}.pdf`,

  'clinic reports led by the time of visit': (d) =>
    `Sep ${d.int(1, 30)}/${pad(d.int(8, 18))}${d.pick(['00', '15', '30', '45'])} ${bare(d.owner)} (${d.owner.code}) ${d.pick(['vitamin B12', '12-lead ECG', 'visit summary', '24h Holter'])}.pdf`,

  'English accounting package exports': (d) =>
    `${plain(d.owner).replaceAll(' ', d.habit(['_', '+', ' ']))}_-_${d.pick(['Profit_and_Loss', 'Aged_Receivables_30_60_90', `Payroll_Week_${d.int(22, 26)}`, `Invoice_INV-${pad(d.int(1, 1500), 4)}`, 'P32_Month_6'])}_30_Sep_2025.pdf`,

  'English purchase ledger by supplier': (d) =>
    `Clients/${bare(d.owner).charAt(0)}/${bare(d.owner)} [${d.owner.code}]/FY25-26/Suppliers/${bare(d.other)}/Inv ${d.int(1, 4000)} PO ${d.int(1, 1500)} £${d.int(5, 2500)}.${digits(d, 2)}.pdf`,

  "offsets between two of the office's clients": (d) =>
    `Взаимозачеты/Для ${short(d.owner)} (код ${d.owner.code}) - зачет с ${short(d.other)} (код ${d.other.code}) от ${date(d)}.pdf`,
};
