const fold = (text) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<!и)\p{M}|\p{P}/gu, '');

/** Tests a text for every word of the query, whatever its letter case, accents and punctuation. */
export function hasWordsOf(query) {
  const words = fold(query).split(/\s+/);
  return (text) => {
    const folded = fold(text);
    return words.every((word) => folded.includes(word));
  };
}
