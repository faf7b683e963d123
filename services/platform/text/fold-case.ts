/** One letter case and one Unicode form, with «ё» as «е», which people type for it. */
export const foldCase = (text: string): string =>
  text.normalize().toLowerCase().replaceAll('ё', 'е');
