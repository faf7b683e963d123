/** The same for every spelling of a person's name in another case, spacing or word order. */
export function nameForm(name: string): string {
  const folded = name.normalize('NFKC').toLowerCase().replaceAll('ё', 'е');
  return (folded.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).sort().join(' ');
}
