import { homePages } from './home.ts';
import type { ConsolePage } from './page.ts';

/** Every page of a signed-in member. The first match answers, so fixed paths go before `{id}`. */
export const PAGES: readonly ConsolePage[] = [...homePages];
