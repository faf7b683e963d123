import { hash } from 'node:crypto';

/** Numbers that follow from the labels alone, so that no choice depends on the order of events. */
export function diceFor(...labels: (string | number)[]) {
  let throws = 0;
  const fraction = () =>
    hash('sha256', `${labels.join('/')}/${throws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  return {
    fraction,
    between: (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1)),
    shuffled: <T>(items: T[]) =>
      items
        .map((item) => ({ item, place: fraction() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
    /** One of the keys, by the percentages that are their values. */
    pick<Key extends string>(percentages: Partial<Record<Key, number>>) {
      let left = fraction() * 100;
      return Object.keys(percentages).find((key) => (left -= percentages[key]) < 0) as Key;
    },
  };
}

export type Dice = ReturnType<typeof diceFor>;
