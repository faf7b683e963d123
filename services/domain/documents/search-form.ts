/** A name or a query as searches compare them: no letter case, and «ё» is «е». */
export function searchForm(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('ё', 'е');
}

/** A `like` pattern for each word of a query. */
export function searchPatterns(query: string): string[] {
  const words = new Set(searchForm(query).match(/\S+/g));
  return [...words].map((word) => `%${word.replace(/[\\%_]/g, '\\$&')}%`);
}
