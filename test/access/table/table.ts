/** What each caller gets, by row and then by column. */
export type Table = Map<string, Record<string, string>>;

/**
 * Reads a table that is laid out for people. Two or more spaces part the cells, the first line
 * names the columns, and empty lines and those that begin with `#` are passed over.
 */
export function readTable(text: string): Table {
  const [columns, ...rows] = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(/ {2,}/));
  const table: Table = new Map();
  for (const [name, ...cells] of rows) {
    if (table.has(name)) throw new Error(`"${name}" is listed twice`);
    if (cells.length !== columns.length) {
      throw new Error(`"${name}" has ${cells.length} cells, not ${columns.length}`);
    }
    table.set(name, Object.fromEntries(columns.map((column, place) => [column, cells[place]])));
  }
  return table;
}
