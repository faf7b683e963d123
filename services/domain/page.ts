/** `after` is the `next` of the page before. */
export interface PageQuery {
  after?: string | undefined;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  /** Null on the last page. */
  next: string | null;
}

/** Takes up to `limit + 1` rows: the extra one only proves that another page follows. */
export function pageOf<Item>(
  rows: readonly Item[],
  limit: number,
  cursorOf: (item: Item) => string | number,
): Page<Item> {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? String(cursorOf(items.at(-1)!)) : null };
}

const PAGE_ROWS = 500;

export async function* everyItem<T>(
  read: (page: PageQuery) => Promise<Page<T>>,
): AsyncGenerator<T> {
  let after: string | undefined;
  do {
    const page = await read({ after, limit: PAGE_ROWS });
    yield* page.items;
    after = page.next ?? undefined;
  } while (after !== undefined);
}
