import { MAX_PAGE_ITEMS } from '../operations/fields.ts';
import type { Input } from './caller.ts';

/** The list called `member` of every page. Only for lists that people add to one by one. */
export async function readAll<
  Member extends string,
  Answer extends Record<Member, unknown[]> & { next: string | null },
>(
  member: Member,
  readPage: (query: Input['query']) => Promise<Answer>,
): Promise<Answer[Member][number][]> {
  const items: Answer[Member][number][] = [];
  let after: string | undefined;
  do {
    const page = await readPage({ after, limit: MAX_PAGE_ITEMS });
    items.push(...page[member]);
    after = page.next ?? undefined;
  } while (after !== undefined);
  return items;
}
