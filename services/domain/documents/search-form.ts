/** A name or a query as searches compare them: no letter case, and «ё» is «е». */
export function searchForm(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('ё', 'е');
}
