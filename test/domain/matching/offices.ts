import type { Draw } from './blind-layouts.ts';

/** mulberry32: the same numbers for the same seed. */
export function diceOf(seed: number) {
  let state = seed;
  function int(min: number, max: number) {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return min + Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * (max - min + 1));
  }
  return { int, pick: <T>(items: readonly T[]): T => items[int(0, items.length - 1)] };
}
type Dice = ReturnType<typeof diceOf>;

const pad = (value: number, digits: number) => String(value).padStart(digits, '0');

export const CODE_STYLES: Record<string, (place: number, dice: Dice) => string> = {
  counted: (place) => String(place + 6),
  padded: (place) => pad(place, place < 1_000 ? 4 : 5),
  'from 1900': (place) => String(1_900 + place),
  lettered: (place) => `AC-${place}`,
  'tax numbers': (place, { int }) =>
    `77${pad(int(0, 9_999), 4)}${pad(place, place % 4 === 0 ? 6 : 4)}`,
  mixed: (place, dice) => Object.values(CODE_STYLES)[place % 5](place, dice),
};

const list = (words: string) => words.split(' ');
const HEADS = list(
  'Альфа Бета Гранд Нева Урал Волга Техно Агро Эко Мега Север Юг Пром Транс Мед Спец Сиб Дон',
);
const TAILS = list(
  'Строй Торг Сервис Снаб Лайн Пласт Маркет Групп Трейд Лес Авто Фуд Свет Металл Принт',
);
const SURNAMES = list(
  'Иванов Петров Сидоров Кузнецов Смирнов Попов Волков Орлов Зайцев Белов Громов',
);
const FIRST = list('Иван Пётр Олег Алексей Сергей Борис Денис');
const MIDDLE = list('Иванович Петрович Олегович Сергеевич Борисович');
const ENGLISH = list('Maple Harbor Summit Cedar Northgate Falcon Willow');

function nameOf({ int, pick }: Dice): string {
  const kind = int(1, 10);
  if (kind <= 2) return `ИП ${pick(SURNAMES)} ${pick(FIRST)} ${pick(MIDDLE)}`;
  if (kind === 3) return `${pick(ENGLISH)} ${pick(['Trading', 'Foods', 'Design', 'Works'])} Ltd`;
  const more = pick(['', '', '', '', '', ' Плюс', `-${int(2, 99)}`, ` ${pick(HEADS)}`]);
  return `${pick(['ООО', 'ООО', 'ООО', 'АО'])} «${pick(HEADS)}${pick(TAILS)}${more}»`;
}

/** Many names are near-twins: another legal form, a word more, the same initials. */
export function clientsOfOffice(count: number, style: string, dice: Dice) {
  const names = new Set<string>();
  while (names.size < count) names.add(nameOf(dice));
  return [...names].map((name, index) => {
    const code = CODE_STYLES[style](index + 1, dice);
    return { id: code, code, name };
  });
}

const MONTHS = list(
  'Январь Февраль Март Апрель Май Июнь Июль Август Сентябрь Октябрь Ноябрь Декабрь',
);
const bare = (name: string) => name.replace(/^(ООО|АО|ИП) |[«»]| Ltd$/g, '');

function period({ habit }: Draw) {
  const month = habit([1, 3, 7, 9, 11, 12]);
  const [name, mm] = [MONTHS[month - 1], pad(month, 2)];
  return habit([
    name,
    `${month} ${name}`,
    `${mm} ${name}`,
    `${month}`,
    `2026-${mm}`,
    '2026',
    `2026/${mm}`,
  ]);
}

/** A name that says nothing of its owner, and is full of numbers that may be codes. */
function paper({ other, int, pick }: Draw) {
  const number = pick([String(int(1, 300)), pad(int(1, 300), 4), String(int(1_900, 2_200))]);
  const [day, month] = [pad(int(1, 28), 2), pad(int(1, 12), 2)];
  return pick([
    `Счёт ${number}.pdf`,
    `Счёт № ${number} от ${day}.${month}.2026.pdf`,
    `${int(1, 999)}_счёт.pdf`,
    `${number} акт.pdf`,
    `Акт сверки № ${int(1, 40)} с ${other.name} (ИНН ${other.code}).pdf`,
    `Договор_${other.code}.pdf`,
    `Выписка по карте ${number}.pdf`,
    `Scan_${pad(int(1, 300), 4)}.pdf`,
    `IMG_${int(1_900, 2_200)}.jpg`,
    `2026${month}${day}_${pad(int(0, 235_959), 6)}.jpg`,
    `2026_${month}_отчёт.xlsx`,
    `${day}_${month}_2026 выписка.pdf`,
  ]);
}

const written = (draw: Draw) =>
  draw.habit<(name: string) => string>([
    (name) => name,
    bare,
    (name) => name.toUpperCase().replace(/[«»]/g, ''),
    (name) => name.replace(/^(ООО|АО|ИП) (.*)/, '$2, $1').normalize('NFD'),
  ])(draw.owner.name);

export const LAYOUTS: Record<string, (draw: Draw) => string> = {
  'by code': (draw) => `${draw.owner.code}/${paper(draw)}`,
  'by code and name': (draw) =>
    `${draw.owner.code}${draw.habit([' ', '_', ' - '])}${written(draw)}/${paper(draw)}`,
  'by code, then counterparty': (draw) =>
    `${draw.owner.code}/${draw.other.code}/${draw.other.code}_акт.pdf`,
  'by name': (draw) => `${written(draw)}/${paper(draw)}`,
  'by name, then counterparty': (draw) =>
    `${written(draw)}/${draw.other.name}/${draw.other.code}_акт.pdf`,
  'by place in a list': (draw) =>
    `${draw.place}${draw.habit([' ', '. '])}${written(draw)}/${paper(draw)}`,
  'by month, then code': (draw) => `${period(draw)}/${draw.owner.code}/${paper(draw)}`,
  'by month, then name': (draw) => `${period(draw)}/${written(draw)}/${paper(draw)}`,
  'by month, flat': (draw) => `${period(draw)}/${draw.owner.code}_${paper(draw)}`,
  'by month and day, with no owner': (draw) => `${period(draw)}/${draw.int(1, 31)}/${paper(draw)}`,
  'flat, code first': (draw) => `${draw.owner.code}${draw.habit(['_', ' ', '-'])}${paper(draw)}`,
  'flat, code last': (draw) => `${paper(draw).replace(/\.\w+$/, '')} ${draw.owner.code}.pdf`,
  'flat, with no owner': paper,
};

/** One month's folder, each path with the code of its owner. */
export function monthOf(clients, layout: (draw: Draw) => string, files: number, dice: Dice) {
  const byName = clients.toSorted((a, b) => a.name.localeCompare(b.name, 'ru'));
  const habitSeed = dice.int(0, 1e9);
  return Array.from({ length: files }, (_, index) => {
    const place = index % clients.length;
    const other = byName[(place + dice.int(1, clients.length - 1)) % clients.length];
    const habit = <T>(items: readonly T[]) => diceOf(habitSeed + items.length).pick(items);
    const path = layout({ ...dice, habit, owner: byName[place], other, place: place + 1 });
    return { path, owner: byName[place].code as string };
  });
}
